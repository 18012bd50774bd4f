package dev.inquest.analyzer.internal.enrich.binaries;

import dev.inquest.binary.internal.io.MappedFiles;
import dev.inquest.binary.internal.model.Binary;
import dev.inquest.binary.internal.model.BinaryException;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.CRC32;

/** Writes {@code symbols/BUILD/NAME} into a folder of evidence, once for each build. */
final class KeptBinaries {
  static final String FOLDER = "symbols";
  private static final long MOST_FILE_BYTES = 256L << 20;
  private static final Pattern PLAIN_NAME = Pattern.compile("[\\w+-][\\w.+ -]*");

  private KeptBinaries() {}

  static void keep(List<ProcessLibrary> libraries, Path evidenceFolder) throws IOException {
    for (ProcessLibrary library : libraries) {
      if (!PLAIN_NAME.matcher(library.name()).matches()) {
        continue;
      }
      try {
        Binary binary = library.binary();
        Path folder = evidenceFolder.resolve(FOLDER).resolve(identity(binary));
        write(binary.contents(), folder.resolve(library.name()));
        Path debug = binary.debugFile();
        if (debug != null) {
          write(
              MappedFiles.map(debug, debug.toString()), folder.resolve(library.name() + ".debug"));
        }
      } catch (BinaryException e) {
        throw new IOException(e.getMessage(), e);
      }
    }
  }

  private static String identity(Binary binary) {
    String buildId = binary.buildId();
    if (buildId != null) {
      return buildId;
    }
    CRC32 crc = new CRC32();
    crc.update(binary.contents());
    return "crc-" + Long.toHexString(crc.getValue());
  }

  /** A library that is unpacked anew for every run has a new name each time, but is stored once. */
  private static boolean linkToTwin(Path target, long size) {
    File[] twins = target.toFile().getParentFile().listFiles(file -> file.length() == size);
    try {
      return twins != null
          && twins.length > 0
          && Files.exists(Files.createLink(target, twins[0].toPath()));
    } catch (IOException | UnsupportedOperationException e) {
      return false;
    }
  }

  private static void write(ByteBuffer bytes, Path target) throws IOException {
    if (bytes.remaining() > MOST_FILE_BYTES
        || Files.exists(target)
        || linkToTwin(target, bytes.remaining())) {
      return;
    }
    // Moved into place whole, since another run may be reading the folder.
    Path partial = Files.createTempFile(Files.createDirectories(target.getParent()), null, null);
    try (FileChannel channel = FileChannel.open(partial, StandardOpenOption.WRITE)) {
      while (bytes.hasRemaining()) {
        channel.write(bytes);
      }
      Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(partial);
    }
  }
}
