package dev.inquest.binary.internal.instruction;

import com.github.icedland.iced.x86.CodeSize;
import com.github.icedland.iced.x86.CpuidFeature;
import com.github.icedland.iced.x86.EncodingKind;
import com.github.icedland.iced.x86.FlowControl;
import com.github.icedland.iced.x86.MemorySize;
import com.github.icedland.iced.x86.Mnemonic;
import com.github.icedland.iced.x86.OpKind;
import com.github.icedland.iced.x86.Register;
import com.github.icedland.iced.x86.dec.Decoder;
import com.github.icedland.iced.x86.dec.DecoderError;
import com.github.icedland.iced.x86.fmt.fast.FastFormatter;
import com.github.icedland.iced.x86.fmt.fast.FastStringOutput;
import com.github.icedland.iced.x86.info.InstructionInfoFactory;
import com.github.icedland.iced.x86.info.InstructionInfoOptions;
import com.github.icedland.iced.x86.info.OpAccess;
import com.github.icedland.iced.x86.info.UsedMemory;
import dev.inquest.binary.internal.instruction.Instruction.Kind;
import dev.inquest.binary.internal.instruction.MemoryOperand.Extension;
import dev.inquest.binary.internal.instruction.MemoryOperand.Index;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decodes x86 and x86-64 with iced-x86. */
final class X86Decoder {
  private static final List<String> LOW_REGISTERS =
      List.of("ax", "cx", "dx", "bx", "sp", "bp", "si", "di");

  private X86Decoder() {}

  static @Nullable Instruction decode(byte[] code, long address, int bits) {
    Decoder decoder = new Decoder(bits, code, address);
    var decoded = decoder.decode();
    if (decoder.getLastError() == DecoderError.NO_MORE_BYTES) {
      return null;
    }
    if (decoded.isInvalid()) {
      return Instruction.of("(invalid)", Kind.INVALID);
    }
    String text = format(decoded);
    List<MemoryOperand> operands = new ArrayList<>();
    var info =
        new InstructionInfoFactory().getInfo(decoded, InstructionInfoOptions.NO_REGISTER_USAGE);
    for (UsedMemory memory : info.getUsedMemory()) {
      if (memory.getAccess() != OpAccess.NO_MEM_ACCESS) {
        int size = MemorySize.getSize(memory.getMemorySize());
        operands.add(operand(memory, size, alignment(decoded, size), bits));
      }
    }
    Kind kind = kind(decoded);
    boolean throughRegister =
        kind == Kind.INDIRECT_BRANCH
            && decoded.getOpCount() > 0
            && decoded.getOp0Kind() == OpKind.REGISTER;
    return new Instruction(
        text,
        kind,
        List.copyOf(operands),
        throughRegister ? name(decoded.getOp0Register(), bits) : null,
        features(decoded.getCpuidFeatures()));
  }

  /** x86 cannot be decoded backwards, so each possible start is tried, nearest first. */
  static long addedBefore(byte[] code, String register, int bits) {
    for (int start = code.length - 1; start >= 0; start--) {
      Decoder decoder =
          new Decoder(bits, Arrays.copyOfRange(code, start, code.length), (long) start);
      var add = decoder.decode();
      if (add.getMnemonic() == Mnemonic.ADD
          && writes(add, register, bits)
          && Register.getSize(add.getOp0Register()) == bits / Byte.SIZE
          && add.getOp1Kind() != OpKind.REGISTER
          && add.getOp1Kind() != OpKind.MEMORY
          && leavesAlone(decoder, code.length, register, bits)) {
        return (int) add.getImmediate(1);
      }
    }
    return 0;
  }

  private static boolean leavesAlone(Decoder decoder, long end, String register, int bits) {
    while (decoder.getIP() < end) {
      var next = decoder.decode();
      if (next.getMnemonic() != Mnemonic.MOV || writes(next, register, bits)) {
        return false;
      }
    }
    return true;
  }

  private static boolean writes(
      com.github.icedland.iced.x86.Instruction decoded, String register, int bits) {
    return decoded.getOp0Kind() == OpKind.REGISTER
        && name(decoded.getOp0Register(), bits).equals(register);
  }

  private static String format(com.github.icedland.iced.x86.Instruction decoded) {
    FastFormatter formatter = new FastFormatter();
    formatter.getOptions().setUseHexPrefix(true);
    formatter.getOptions().setUppercaseHex(false);
    formatter.getOptions().setSpaceAfterOperandSeparator(true);
    FastStringOutput output = new FastStringOutput();
    formatter.format(decoded, output);
    return output.toString();
  }

  private static Kind kind(com.github.icedland.iced.x86.Instruction decoded) {
    return switch (decoded.getMnemonic()) {
      case Mnemonic.UD0, Mnemonic.UD1, Mnemonic.UD2, Mnemonic.HLT, Mnemonic.INT3 -> Kind.TRAP;
      case Mnemonic.SYSCALL, Mnemonic.SYSENTER -> Kind.SYSTEM_CALL;
      default ->
          switch (decoded.getFlowControl()) {
            case FlowControl.INDIRECT_BRANCH, FlowControl.INDIRECT_CALL, FlowControl.RETURN ->
                Kind.INDIRECT_BRANCH;
            default -> isForKernel(decoded) ? Kind.INVALID : Kind.ORDINARY;
          };
    };
  }

  private static boolean isForKernel(com.github.icedland.iced.x86.Instruction decoded) {
    return decoded.isPrivileged()
        || (decoded.getOpCount() > 0
            && decoded.getOp0Kind() == OpKind.REGISTER
            && Register.isSegmentRegister(decoded.getOp0Register()));
  }

  private static MemoryOperand operand(UsedMemory memory, int size, int alignment, int bits) {
    String base = memory.getBase() == Register.NONE ? null : name(memory.getBase(), bits);
    if (memory.getSegment() == Register.FS || memory.getSegment() == Register.GS) {
      // No crash report gives these segments' bases, so the address must come out unknown.
      base = memory.getSegment() == Register.FS ? "fs_base" : "gs_base";
    }
    Index index =
        memory.getIndex() == Register.NONE
            ? null
            : new Index(name(memory.getIndex(), bits), Extension.NONE, memory.getScale());
    int access = memory.getAccess();
    int addressBits =
        switch (memory.getAddressSize()) {
          case CodeSize.CODE16 -> 16;
          case CodeSize.CODE32 -> 32;
          default -> bits;
        };
    boolean writes = access != OpAccess.READ && access != OpAccess.COND_READ;
    return new MemoryOperand(
        base, index, memory.getDisplacement(), size, writes, alignment, addressBits);
  }

  /** SSE wants every 16-byte operand aligned but for a few; AVX only those of its aligned moves. */
  private static int alignment(com.github.icedland.iced.x86.Instruction decoded, int size) {
    return switch (decoded.getMnemonic()) {
      case Mnemonic.MOVUPS,
          Mnemonic.MOVUPD,
          Mnemonic.MOVDQU,
          Mnemonic.LDDQU,
          Mnemonic.MASKMOVDQU,
          Mnemonic.PCMPESTRI,
          Mnemonic.PCMPESTRM,
          Mnemonic.PCMPISTRI,
          Mnemonic.PCMPISTRM ->
          1;
      case Mnemonic.VMOVAPS,
          Mnemonic.VMOVAPD,
          Mnemonic.VMOVDQA,
          Mnemonic.VMOVDQA32,
          Mnemonic.VMOVDQA64,
          Mnemonic.VMOVNTDQ,
          Mnemonic.VMOVNTDQA,
          Mnemonic.VMOVNTPS,
          Mnemonic.VMOVNTPD ->
          size;
      default -> size == 16 && decoded.getEncoding() == EncodingKind.LEGACY ? size : 1;
    };
  }

  private static String name(int register, int bits) {
    if (!Register.isGPR(register)) {
      return "vector" + Register.getNumber(register);
    }
    int number = Register.getNumber(Register.getFullRegister(register));
    return number < LOW_REGISTERS.size()
        ? (bits == 64 ? "r" : "e") + LOW_REGISTERS.get(number)
        : "r" + number;
  }

  /** Only the extensions that HotSpot lists for a processor, under its names for them. */
  private static List<String> features(int[] needed) {
    List<String> names = new ArrayList<>();
    for (int feature : needed) {
      String name =
          switch (feature) {
            case CpuidFeature.SSE3 -> "sse3";
            case CpuidFeature.SSSE3 -> "ssse3";
            case CpuidFeature.SSE4_1 -> "sse4.1";
            case CpuidFeature.SSE4_2 -> "sse4.2";
            case CpuidFeature.SSE4A -> "sse4a";
            case CpuidFeature.POPCNT -> "popcnt";
            case CpuidFeature.AES -> "aes";
            case CpuidFeature.PCLMULQDQ -> "clmul";
            case CpuidFeature.AVX -> "avx";
            case CpuidFeature.AVX2 -> "avx2";
            case CpuidFeature.FMA -> "fma";
            case CpuidFeature.F16C -> "f16c";
            case CpuidFeature.BMI1 -> "bmi1";
            case CpuidFeature.BMI2 -> "bmi2";
            case CpuidFeature.ADX -> "adx";
            case CpuidFeature.SHA -> "sha";
            case CpuidFeature.AVX512F -> "avx512f";
            case CpuidFeature.AVX512BW -> "avx512bw";
            case CpuidFeature.AVX512CD -> "avx512cd";
            case CpuidFeature.AVX512DQ -> "avx512dq";
            case CpuidFeature.AVX512VL -> "avx512vl";
            case CpuidFeature.AVX512_VBMI -> "avx512_vbmi";
            case CpuidFeature.AVX512_VBMI2 -> "avx512_vbmi2";
            case CpuidFeature.AVX512_VNNI -> "avx512_vnni";
            default -> null;
          };
      if (name != null) {
        names.add(name);
      }
    }
    return List.copyOf(names);
  }
}
