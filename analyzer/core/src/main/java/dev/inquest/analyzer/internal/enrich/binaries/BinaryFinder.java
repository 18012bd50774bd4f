package dev.inquest.analyzer.internal.enrich.binaries;

import dev.inquest.binary.internal.elf.DebugSearch;
import dev.inquest.binary.internal.model.Binary;
import dev.inquest.binary.internal.model.BinaryException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Looks for the binary of one module, and takes none that may be another build. */
final class BinaryFinder {
  private static final Pattern LIBRARY =
      Pattern.compile("\\.(so(\\.\\d+)*|dylib|jnilib|dll|debug)$");
  private static final int MOST_RENAMED = 2000;

  private final ProcessModule module;
  private final BuildCheck check;
  private final Whereabouts places;
  private final BinaryCache cache;
  private final List<Path> debugFolders = new ArrayList<>();
  private boolean sawAnotherBuild;
  private @Nullable BinaryException damage;

  BinaryFinder(ProcessModule module, BuildCheck check, Whereabouts places, BinaryCache cache) {
    this.module = module;
    this.check = check;
    this.places = places;
    this.cache = cache;
    places.folders().forEach(folder -> debugFolders.addAll(folder.debugFolders()));
  }

  static boolean isLibraryName(String name) {
    return !name.endsWith(".class") && LIBRARY.matcher(name).find();
  }

  /** Whether a file of the module's name was found and refused. */
  boolean sawAnotherBuild() {
    return sawAnotherBuild;
  }

  /** Null if it is nowhere; throws if all that was found under its name is unreadable. */
  @Nullable Binary find() {
    Binary supplied = matching(suppliedFiles(module.name()::equals), Match.SIZES);
    Binary original = supplied != null && supplied.debugInfo() != null ? null : original();
    Binary found =
        supplied == null || (original != null && original.debugInfo() != null)
            ? original
            : supplied;
    if (found == null) {
      found = matching(besideEvidence(), Match.CALLS);
    }
    if (found == null && module.owner() == ProcessModule.Owner.APPLICATION) {
      found = inJars();
    }
    if (found == null) {
      found = underAnotherName();
    }
    if (found == null && damage != null) {
      throw damage;
    }
    return found;
  }

  private @Nullable Binary original() {
    Path file = Whereabouts.local(module.path()).filter(Path::isAbsolute).orElse(null);
    if (file == null || (places.foreign() && module.buildId() == null)) {
      return null;
    }
    Match least = module.owner() == ProcessModule.Owner.APPLICATION ? Match.SIZES : Match.CALLS;
    boolean untouched = !module.deleted() && places.predatesDeath(file);
    return matching(List.of(file), untouched ? least : Match.BUILD_ID);
  }

  private List<Path> besideEvidence() {
    Path home = places.home();
    return home == null
        ? List.of()
        : Whereabouts.local(module.name())
            .map(home::resolve)
            .filter(file -> module.buildId() != null || places.predatesDeath(file))
            .stream()
            .toList();
  }

  private @Nullable Binary inJars() {
    List<Path> jars = new ArrayList<>(suppliedFiles(name -> name.endsWith(".jar")));
    places.classPath().get().stream()
        .filter(jar -> module.buildId() != null || places.predatesDeath(jar))
        .forEach(jars::add);
    JarLibraries libraries = new JarLibraries(cache, debugFolders, check);
    for (boolean nested : List.of(false, true)) {
      for (Path jar : jars) {
        Binary found = libraries.find(jar, nested);
        if (found != null) {
          return found;
        }
      }
    }
    return null;
  }

  /** A renamed library, or else a debug file alone, which has names and lines but no code. */
  private @Nullable Binary underAnotherName() {
    if (places.folders().isEmpty() && module.buildId() == null) {
      return null;
    }
    List<Path> files = new ArrayList<>();
    suppliedFiles(name -> isLibraryName(name) && !name.endsWith(".debug")).stream()
        .limit(MOST_RENAMED)
        .forEach(files::add);
    files.addAll(new DebugSearch(debugFolders).byBuildId(module.buildId()));
    files.addAll(suppliedFiles((module.name() + ".debug")::equals));
    boolean seenBefore = sawAnotherBuild;
    Binary found = matching(files, Match.INSTRUCTIONS);
    sawAnotherBuild = seenBefore;
    return found;
  }

  private List<Path> suppliedFiles(Predicate<String> name) {
    return places.folders().stream()
        .flatMap(folder -> folder.files().stream())
        .filter(file -> name.test(String.valueOf(file.getFileName())))
        .toList();
  }

  /** The binary among some files that matches; none if two different builds both seem to. */
  private @Nullable Binary matching(List<Path> files, Match least) {
    Binary found = null;
    for (Path file : files) {
      BinaryCache.Opened opened = cache.open(file, debugFolders);
      if (opened.failure() != null && module.name().equals(String.valueOf(file.getFileName()))) {
        damage = opened.failure();
      }
      for (Binary binary : opened.binaries()) {
        Match match = check.of(binary);
        if (match == Match.BUILD_ID) {
          return binary;
        }
        if (!match.reaches(least)) {
          sawAnotherBuild = true;
        } else if (found == null) {
          found = binary;
        } else if (!isSameBuild(found, binary)) {
          sawAnotherBuild = true;
          return null;
        }
      }
    }
    return found;
  }

  private static boolean isSameBuild(Binary one, Binary other) {
    String buildId = one.buildId();
    return buildId != null
        ? buildId.equals(other.buildId())
        : one.contents().equals(other.contents());
  }
}
