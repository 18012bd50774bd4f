package dev.inquest.analyzer.internal.read.scan;

import dev.inquest.analyzer.internal.evidence.Citation;
import dev.inquest.analyzer.internal.evidence.Cited;
import dev.inquest.analyzer.internal.evidence.CrashLog;
import dev.inquest.analyzer.internal.evidence.Platform.Arch;
import dev.inquest.analyzer.internal.evidence.Registers;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gathers registers under the names that {@link Registers} promises. The first value wins. */
public final class RegisterFile {
  private static final Map<String, String> ALIASES =
      Map.of("fp", "x29", "lr", "x30", "trap", "trapno");
  private static final Set<String> WIDENED =
      Set.of("eax", "ebx", "ecx", "edx", "esi", "edi", "ebp", "esp", "eip");

  private final Map<String, Cited<Long>> values = new LinkedHashMap<>();
  private final @Nullable Arch arch;

  public RegisterFile(@Nullable Arch arch) {
    this.arch = arch;
  }

  public void put(String printedName, @Nullable Long value, Citation at) {
    if (value != null && !printedName.isEmpty()) {
      values.putIfAbsent(name(printedName.toLowerCase(Locale.ROOT)), new Cited<>(value, at));
    }
  }

  private String name(String name) {
    if (arch == Arch.AARCH64 && name.length() > 1 && name.charAt(0) == 'r') {
      return Scan.isDigit(name.charAt(1)) ? "x" + name.substring(1) : name;
    }
    if (arch == Arch.X86_64 && WIDENED.contains(name)) {
      // JDK 6 on Windows prints 64-bit values under the 32-bit names.
      return "r" + name.substring(1);
    }
    return arch == Arch.ARM ? name : ALIASES.getOrDefault(name, name);
  }

  public @Nullable Cited<Long> pc() {
    return first("rip", "eip", "pc");
  }

  public @Nullable Cited<Long> sp() {
    return first("rsp", "esp", "sp");
  }

  public Registers registers() {
    return new Registers(values);
  }

  /** Gives a log these registers, its program counter and its stack pointer. */
  public CrashLog.Builder addTo(CrashLog.Builder log) {
    return log.registers(registers()).pc(pc()).sp(sp());
  }

  private @Nullable Cited<Long> first(String... names) {
    for (String name : names) {
      if (values.containsKey(name)) {
        return values.get(name);
      }
    }
    return null;
  }
}
