package dev.inquest.analyzer.internal.enrich.fault;

import dev.inquest.analyzer.internal.evidence.Cited;
import dev.inquest.analyzer.internal.evidence.Claim;
import dev.inquest.analyzer.internal.evidence.CrashLog;
import dev.inquest.analyzer.internal.evidence.Fault.Access;
import dev.inquest.analyzer.internal.evidence.MemoryDump;
import dev.inquest.analyzer.internal.evidence.Platform.Arch;
import dev.inquest.analyzer.internal.evidence.SignalInfo;
import dev.inquest.analyzer.internal.evidence.Topic;
import dev.inquest.analyzer.internal.evidence.Words;
import dev.inquest.analyzer.internal.read.scan.Scan;
import dev.inquest.binary.internal.instruction.Instruction;
import dev.inquest.binary.internal.instruction.MemoryOperand;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the address that an instruction really touched, from its operands and the registers. */
final class Touches {
  private static final long CACHE_LINE = 64;
  private static final long LOW_47_BITS = (1L << 47) - 1;
  private static final long PAGE_FAULT = 14;
  private static final long LARGEST_MEMBER_OFFSET = 4096;

  private final FaultScene scene;
  private final CrashLog log;
  private final Addresses addresses;

  Touches(FaultScene scene) {
    this.scene = scene;
    log = scene.log();
    addresses = scene.addresses();
  }

  /** The failed access, or null if neither the instruction nor the report gives it away. */
  @Nullable Touch find(@Nullable Instruction instruction) {
    Touch decoded = instruction == null ? null : decode(instruction);
    Long reported = scene.reported();
    if (decoded != null || reported == null || scene.hidesAddress()) {
      return decoded;
    }
    Claim how =
        new Claim("The system reported the address " + Words.hex(reported) + ".", scene.at());
    return new Touch(reported, reported, reportedAccess(), 1, how);
  }

  private @Nullable Touch decode(Instruction instruction) {
    List<Touch> all = new ArrayList<>();
    for (MemoryOperand operand : instruction.operands()) {
      Long address = operand.address(log.registers()::value);
      if (address == null) {
        continue;
      }
      Long hit = scene.hidesAddress() ? null : reportedWithin(address, operand.size());
      Touch touch = touch(instruction, operand, hit == null ? address : hit);
      // A non-canonical address faults whatever the system, or an emulator, goes on to report.
      if (hit != null || !addresses.isCanonical(address)) {
        return touch;
      }
      all.add(touch);
    }
    Touch branch = branchTarget(instruction);
    if (branch != null) {
      return branch;
    }
    for (Touch touch : all) {
      if (explainsFaultAlone(touch, all.size() == 1 && instruction.operands().size() == 1)) {
        return touch;
      }
    }
    return null;
  }

  /** Whether an operand is at fault although the reported address does not lie in it. */
  private boolean explainsFaultAlone(Touch touch, boolean only) {
    Long reported = scene.reported();
    if (reported == null) {
      Long trap = log.registers().value("trapno");
      return only && (trap == null || trap == PAGE_FAULT || touch.isMisaligned());
    }
    if (scene.hidesAddress()) {
      return touch.isMisaligned() || touch.address() == reported;
    }
    // qemu's AArch64 reports an address of its own.
    return only
        && log.platform().arch() == Arch.AARCH64
        && log.memoryMap().complete()
        && scene.mapping(touch.address()) == null;
  }

  /** The reported byte of an access that straddles two pages, with any high bits put back. */
  private @Nullable Long reportedWithin(long address, int size) {
    Long reported = scene.reported();
    if (reported == null) {
      return null;
    }
    long distance = reported - address;
    if (log.platform().arch() == Arch.AARCH64) {
      distance &= LOW_47_BITS;
    }
    return distance >= 0 && distance < (size == 0 ? CACHE_LINE : size) ? address + distance : null;
  }

  /** On x86-64 a branch to a non-canonical address faults before the program counter moves. */
  private @Nullable Touch branchTarget(Instruction instruction) {
    if (instruction.kind() != Instruction.Kind.INDIRECT_BRANCH) {
      return null;
    }
    String register = instruction.targetRegister();
    Cited<Long> target =
        register != null ? log.registers().get(register) : loaded(instruction.operands().get(0));
    if (target == null || addresses.isCanonical(target.value())) {
      return null;
    }
    String claim =
        "`" + instruction.text() + "` branches to " + Words.hex(target.value()) + correction();
    return new Touch(
        target.value(), target.value(), Access.EXECUTE, 1, new Claim(claim, target.at()));
  }

  /** The word that an operand reads, if the log shows it on the stack or behind a register. */
  private @Nullable Cited<Long> loaded(MemoryOperand operand) {
    Long address = operand.address(log.registers()::value);
    MemoryDump stack = log.stackDump();
    if (address == null) {
      return null;
    }
    Long word = stack == null ? null : stack.read(address, Long.BYTES);
    if (stack != null && word != null) {
      return new Cited<>(word, stack.at());
    }
    String marker =
        HexFormat.of().toHexDigits(address) + " points into unknown readable memory: 0x";
    Cited<String> note = log.line(Topic.REGISTER_NOTES, marker);
    word = note == null || !note.value().contains("|") ? null : Scan.hexAfter(note.value(), marker);
    return note == null || word == null ? null : new Cited<>(word, note.at());
  }

  private Touch touch(Instruction instruction, MemoryOperand operand, long address) {
    String register = pointerRegister(operand);
    Cited<Long> pointer = register == null ? null : log.registers().get(register);
    Access access = reportedAccess();
    if (access == null) {
      access = operand.writes() ? Access.WRITE : Access.READ;
    }
    String claim =
        "`"
            + instruction.text()
            + (access == Access.WRITE ? "` writes " : "` reads ")
            + Words.hex(address)
            + (pointer == null ? "" : ", with " + register + " = " + Words.hex(pointer.value()))
            + correction();
    long value =
        register == null || pointer == null ? address : beforeOffset(register, pointer.value());
    if (pointer != null && value != pointer.value()) {
      claim +=
          " The code had added "
              + (pointer.value() - value)
              + " to the pointer "
              + Words.hex(value)
              + ".";
    }
    return new Touch(
        address,
        value,
        access,
        operand.alignment(),
        new Claim(claim, pointer == null ? scene.at() : pointer.at()));
  }

  /**
   * An offset changes the first character of text. It can be undone if it was added just now, or if
   * another register still holds the pointer, as when a member's address is passed to a function.
   */
  private long beforeOffset(String register, long value) {
    Code code = Code.of(log);
    if (code == null || !isGarbage(value)) {
      return value;
    }
    long added = code.addedTo(register);
    if (added > 0 && added <= LARGEST_MEMBER_OFFSET) {
      return value - added;
    }
    return log.registers().all().values().stream()
        .mapToLong(Cited::value)
        .filter(other -> value - other > 0 && value - other <= LARGEST_MEMBER_OFFSET)
        .filter(other -> (value - other) % Integer.BYTES == 0 && isGarbage(other))
        .min()
        .orElse(value);
  }

  private String correction() {
    Long reported = scene.reported();
    return reported == null || !scene.hidesAddress()
        ? "."
        : ". The reported "
            + Words.hex(reported)
            + " is what the system says when it has no address.";
  }

  /** The base, unless the index is the one that holds a pointer, or something posing as one. */
  private @Nullable String pointerRegister(MemoryOperand operand) {
    MemoryOperand.Index index = operand.index();
    Long base = operand.base() == null ? null : log.registers().value(operand.base());
    Long offset = index == null ? null : log.registers().value(index.register());
    if (index == null || offset == null || index.extension() != MemoryOperand.Extension.NONE) {
      return operand.base();
    }
    boolean baseIsBad = base != null && isGarbage(base);
    if (!baseIsBad && isGarbage(offset)) {
      return index.register();
    }
    if (base == null || !Addresses.isInNullZone(base)) {
      return base == null && index.scale() == 1 ? index.register() : operand.base();
    }
    // Compilers order the two freely when neither is scaled. Compressed references have a base of
    // 0.
    boolean indexIsPointer =
        offset >>> Integer.SIZE != 0 || (!addresses.is64Bit() && offset > 1 << 20);
    if (index.scale() == 1 && indexIsPointer) {
      return index.register();
    }
    return base == 0 && "r12".equals(operand.base()) && index.scale() == 8 ? null : operand.base();
  }

  private boolean isGarbage(long value) {
    boolean wide = !addresses.is64Bit() || (value != (int) value && value >>> Integer.SIZE != 0);
    return wide
        && (Poisons.name(value, null) != null || Spelling.of(value) != null)
        && scene.mapping(value) == null;
  }

  private @Nullable Access reportedAccess() {
    SignalInfo info = log.signal();
    if (info != null && info.access() != null && !scene.hidesAddress()) {
      return info.access();
    }
    Long error = log.registers().value("err");
    if (error == null || !Objects.equals(log.registers().value("trapno"), PAGE_FAULT)) {
      return null;
    }
    return (error & 2) != 0 ? Access.WRITE : Access.READ;
  }
}
