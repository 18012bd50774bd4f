package dev.inquest.analyzer.internal.read.apple;

import dev.inquest.analyzer.internal.evidence.Citation;
import dev.inquest.analyzer.internal.evidence.Cited;
import dev.inquest.analyzer.internal.evidence.LoadedModule;
import dev.inquest.analyzer.internal.evidence.Mapping;
import dev.inquest.analyzer.internal.evidence.MemoryMap;
import dev.inquest.analyzer.internal.evidence.Platform;
import dev.inquest.analyzer.internal.evidence.SignalInfo;
import dev.inquest.analyzer.internal.read.scan.Scan;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What Apple's two formats say in the same words. */
final class AppleFacts {
  private static final Pattern SUBTYPE = Pattern.compile("(?:KERN|EXC_I386|EXC_ARM)_\\w+");

  private AppleFacts() {}

  static Platform platform(String system, String processor) {
    Platform.Os os = null;
    if (!system.isEmpty()) {
      os =
          system.startsWith("macOS") || system.startsWith("Mac OS")
              ? Platform.Os.MACOS
              : Platform.Os.OTHER;
    }
    return new Platform(os, Platform.Arch.named(Scan.before(processor, " ")), null);
  }

  /**
   * Reads a subtype such as {@code KERN_INVALID_ADDRESS at 0x10}. Where it goes on to a second
   * address, stripped of a supposed signature, the first is the pointer as the program had it.
   */
  static @Nullable SignalInfo signal(String type, String subtype, Citation at) {
    if (type.startsWith("EXC_CRASH")) {
      return new SignalInfo("SI_USER", null, null, null, at);
    }
    Matcher code = SUBTYPE.matcher(subtype);
    if (!type.startsWith("EXC_BAD_ACCESS") || !code.find()) {
      return null;
    }
    Long address =
        code.group().equals("EXC_I386_GPFLT") ? Long.valueOf(0) : Scan.hexAfter(subtype, " at ");
    return new SignalInfo(code.group(), address, null, null, at);
  }

  static @Nullable String buildId(@Nullable String uuid) {
    return uuid == null || uuid.isEmpty() ? null : uuid.replace("-", "").toLowerCase(Locale.ROOT);
  }

  /** The images are all of the address space that these reports list. */
  static MemoryMap map(List<LoadedModule> images) {
    return new MemoryMap(
        images.stream()
            .map(
                image ->
                    new Mapping(image.base(), image.end(), "", 0, image.path(), false, image.at()))
            .toList(),
        false);
  }

  static @Nullable String detail(List<Cited<String>> messages) {
    return messages.isEmpty()
        ? null
        : messages.stream().limit(3).map(Cited::value).collect(Collectors.joining("; "));
  }
}
