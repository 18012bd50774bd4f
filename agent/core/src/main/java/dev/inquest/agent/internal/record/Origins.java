package dev.inquest.agent.internal.record;

import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The jar or folder that each class came from. A package is remembered once, and a class only if it
 * came from another place than the first class of its package.
 */
public final class Origins {
  private static final int MAX_ENTRIES = 16 * 1024;
  private static final String UNKNOWN = "";

  private final Map<String, String> locations = new ConcurrentHashMap<>();

  Origins() {}

  /** Notes a class that is being loaded, by its internal name. */
  public void loading(String internalName, @Nullable ProtectionDomain domain) {
    if (locations.size() < MAX_ENTRIES) {
      String location = location(domain);
      String first = locations.putIfAbsent(packageOf(internalName), location);
      // Generated classes have no location and no end; they pass as their package's.
      if (first != null && !first.equals(location) && !location.isEmpty()) {
        locations.put(internalName, location);
      }
    }
  }

  /** The origin of a class, by its binary name. */
  public @Nullable String of(String className) {
    String internalName = className.replace('.', '/');
    String location = locations.get(internalName);
    return readable(
        location != null ? location : locations.getOrDefault(packageOf(internalName), UNKNOWN));
  }

  /** The origin of the classes of a protection domain. */
  public static @Nullable String of(@Nullable ProtectionDomain domain) {
    return readable(location(domain));
  }

  /** Whether a module is one of the JDK's. */
  public static boolean isJdkModule(@Nullable String name) {
    return name != null && (name.startsWith("java.") || name.startsWith("jdk."));
  }

  private static String packageOf(String internalName) {
    return internalName.substring(0, internalName.lastIndexOf('/') + 1);
  }

  // URL.toString would call the application's URL handler in the middle of loading a class.
  private static String location(@Nullable ProtectionDomain domain) {
    CodeSource source = domain == null ? null : domain.getCodeSource();
    URL url = source == null ? null : source.getLocation();
    return url == null ? UNKNOWN : (url.getProtocol() + ":" + url.getPath()).intern();
  }

  private static @Nullable String readable(String location) {
    if (!location.startsWith("file:/")) {
      return location.isEmpty() ? null : location;
    }
    try {
      return new URI(location).getPath();
    } catch (URISyntaxException notEscaped) {
      return location.substring("file:".length());
    }
  }
}
