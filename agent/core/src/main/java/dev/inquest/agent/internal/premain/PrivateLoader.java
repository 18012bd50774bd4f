package dev.inquest.agent.internal.premain;

import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URL;
import java.security.AllPermission;
import java.security.CodeSource;
import java.security.PermissionCollection;
import java.security.ProtectionDomain;
import java.security.cert.Certificate;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Loads the agent from its jar, seeing nothing of the application. A {@code URLClassLoader} would
 * do, but its work on URLs, manifests and permissions for each class is a tenth of start-up.
 */
final class PrivateLoader extends ClassLoader {
  static {
    registerAsParallelCapable();
  }

  private final URL location;
  private final ZipFile jar;
  private final ProtectionDomain domain;

  PrivateLoader(URL location, File file) throws IOException {
    super(null);
    this.location = location;
    this.jar = new ZipFile(file);
    PermissionCollection all = new AllPermission().newPermissionCollection();
    all.add(new AllPermission());
    this.domain = new ProtectionDomain(new CodeSource(location, (Certificate[]) null), all);
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    ZipEntry entry = jar.getEntry(name.replace('.', '/').concat(".class"));
    if (entry == null) {
      throw new ClassNotFoundException(name);
    }
    byte[] bytes = new byte[(int) entry.getSize()];
    try (DataInputStream in = new DataInputStream(jar.getInputStream(entry))) {
      in.readFully(bytes);
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
    return defineClass(name, bytes, 0, bytes.length, domain);
  }

  @Override
  public InputStream getResourceAsStream(String name) {
    ZipEntry entry = jar.getEntry(name);
    try {
      return entry == null ? null : jar.getInputStream(entry);
    } catch (IOException unreadable) {
      return null;
    }
  }

  @Override
  protected URL findResource(String name) {
    try {
      return jar.getEntry(name) == null ? null : new URL("jar:" + location + "!/" + name);
    } catch (MalformedURLException e) {
      return null;
    }
  }
}
