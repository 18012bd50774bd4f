package dev.inquest.benchmarks.internal.work;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Random;
import org.rocksdb.FlushOptions;
import org.rocksdb.Options;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;

/** Workloads on a RocksDB database with default options and 50,000 values of 100 bytes. */
public abstract class Rocks implements Workload {
  private static final int KEYS = 50_000;
  private static final int STRIDE = 7919;

  final RocksDB db;
  final byte[] value = new byte[100];
  private final byte[][] keys = new byte[KEYS][];

  Rocks() throws IOException, RocksDBException {
    RocksDB.loadLibrary();
    db =
        RocksDB.open(
            new Options().setCreateIfMissing(true), Files.createTempDirectory("rocks").toString());
    new Random(1).nextBytes(value);
    for (int i = 0; i < KEYS; i++) {
      keys[i] = ("key-" + (KEYS + i)).getBytes(StandardCharsets.UTF_8);
      db.put(keys[i], value);
    }
    db.flush(new FlushOptions().setWaitForFlush(true));
  }

  final byte[] key(int operation) {
    return keys[(int) ((long) operation * STRIDE % KEYS)];
  }

  /** Reads a key. */
  public static final class Get extends Rocks {
    public Get() throws IOException, RocksDBException {}

    @Override
    public long run(int operation) throws RocksDBException {
      return db.get(key(operation)).length;
    }
  }

  /** Writes a key. */
  public static final class Put extends Rocks {
    public Put() throws IOException, RocksDBException {}

    @Override
    public long run(int operation) throws RocksDBException {
      db.put(key(operation), value);
      return operation;
    }
  }

  /** Steps an iterator: four native calls. */
  public static final class Scan extends Rocks {
    private final RocksIterator iterator = db.newIterator();

    public Scan() throws IOException, RocksDBException {}

    @Override
    public long run(int operation) {
      if (!iterator.isValid()) {
        iterator.seekToFirst();
      }
      long bytes = iterator.key().length + iterator.value().length;
      iterator.next();
      return bytes;
    }
  }

  /** Creates and closes a small handle. */
  public static final class SmallHandle implements Workload {
    public SmallHandle() {
      RocksDB.loadLibrary();
    }

    @Override
    public long run(int operation) {
      try (ReadOptions options = new ReadOptions()) {
        return options.isOwningHandle() ? 1 : 0;
      }
    }
  }
}
