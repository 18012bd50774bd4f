package dev.inquest.analyzer.internal.read.hotspot;

import dev.inquest.analyzer.internal.evidence.Cited;
import dev.inquest.analyzer.internal.evidence.Frame;
import dev.inquest.analyzer.internal.evidence.Platform;
import dev.inquest.analyzer.internal.evidence.Platform.Arch;
import dev.inquest.analyzer.internal.evidence.Platform.Os;
import dev.inquest.analyzer.internal.read.scan.JdkVersions;
import dev.inquest.analyzer.internal.read.scan.Scan;
import dev.inquest.analyzer.internal.read.scan.Span;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Works out the platform and the JDK from whichever lines a log still has. */
final class VmIdentity {
  private static final Pattern TARGET =
      Pattern.compile("\\b(linux|windows|bsd|solaris|aix)-(\\w+)(?=[ ,)])");
  private static final Pattern OLD_VM = Pattern.compile("VM \\((\\d\\d)\\.\\d+-b\\d+");
  private static final Pattern VERSION = Pattern.compile("\\((\\d+(?:[.+_-][^ ()]*)?)\\)");

  private VmIdentity() {}

  static Platform platform(Header header, Sections sections) {
    String vm = header.text("Java VM:") + "\n" + sections.text(Section.VM_INFO);
    Cited<String> build = build(header, sections);
    Integer jdk = build == null ? jdkOfOldVm(vm) : JdkVersions.major(build.value());
    Matcher target = TARGET.matcher(vm);
    if (!target.find()) {
      return guess(header, sections, jdk);
    }
    Os os =
        switch (target.group(1)) {
          case "linux" -> Os.LINUX;
          case "windows" -> Os.WINDOWS;
          case "bsd" ->
              sections.text(Section.OS).contains("BSD") && !isApple(sections) ? Os.OTHER : Os.MACOS;
          default -> Os.OTHER;
        };
    return new Platform(os, Platform.Arch.named(target.group(2)), jdk);
  }

  private static boolean isApple(Sections sections) {
    return sections.from(Section.OS).find(line -> line.contains("Darwin")) >= 0;
  }

  /** The JDK's full version. A VM that dies as it starts leaves some of these places empty. */
  static @Nullable Cited<String> build(Header header, Sections sections) {
    for (Cited<String> jre : header.fields("JRE version:")) {
      String build = Scan.between(jre.value(), "(build ", ")");
      if (build != null && JdkVersions.major(build) != null) {
        return new Cited<>(build, jre.at());
      }
      Matcher version = VERSION.matcher(jre.value());
      if (version.find()) {
        return new Cited<>(version.group(1), jre.at());
      }
      if (jre.value().contains(".") && JdkVersions.major(jre.value()) != null) {
        return jre;
      }
    }
    Cited<String> info = sections.heading(Section.VM_INFO);
    if (info == null) {
      return null;
    }
    Matcher version = VERSION.matcher(Objects.toString(Scan.after(info.value(), " JRE "), ""));
    return version.find() ? new Cited<>(version.group(1), info.at()) : null;
  }

  /** Before JDK 9 HotSpot had version numbers of its own. */
  private static @Nullable Integer jdkOfOldVm(String vm) {
    Matcher old = OLD_VM.matcher(vm);
    if (old.find()) {
      int hotSpot = Integer.parseInt(old.group(1));
      return hotSpot >= 25 ? 8 : hotSpot >= 21 ? 7 : 6;
    }
    String version = Scan.between(vm, "VM (", ",");
    return version == null ? null : JdkVersions.major(Scan.before(version, " "));
  }

  private static Platform guess(Header header, Sections sections, @Nullable Integer jdk) {
    Frame site = header.problematicFrame();
    String clues =
        header.error().value()
            + sections.text(Section.SIGINFO)
            + (site == null ? "" : site.module())
            + sections.body(Section.NATIVE_FRAMES).all().stream().map(Cited::value).toList();
    Os os = null;
    if (clues.contains("EXCEPTION_") || clues.contains(".dll")) {
      os = Os.WINDOWS;
    } else if (clues.contains(".dylib")) {
      os = Os.MACOS;
    } else if (clues.contains(".so")) {
      os = Os.LINUX;
    }
    Span registers = sections.body(Section.REGISTERS);
    Arch arch = null;
    if (registers.find("RAX=") >= 0) {
      arch = Arch.X86_64;
    } else if (registers.find("EAX=") >= 0) {
      arch = Scan.hexEnd(registers.text("EAX=0x"), 0) > 8 ? Arch.X86_64 : Arch.X86;
    } else if (registers.find(line -> line.contains("x28=") || line.startsWith("R28=")) >= 0) {
      arch = Arch.AARCH64;
    }
    return new Platform(os, arch, jdk);
  }
}
