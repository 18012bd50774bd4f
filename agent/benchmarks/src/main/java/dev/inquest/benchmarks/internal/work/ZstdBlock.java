package dev.inquest.benchmarks.internal.work;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import java.util.Random;

/** Compresses a block of 4 KiB with a reused context. */
public final class ZstdBlock implements Workload {
  private final byte[] block = new byte[4096];
  private final byte[] compressed = new byte[(int) Zstd.compressBound(block.length)];
  private final ZstdCompressCtx context = new ZstdCompressCtx();

  public ZstdBlock() {
    Random random = new Random(1);
    for (int i = 0; i < block.length; i++) {
      block[i] = (byte) ('a' + random.nextInt(8));
    }
  }

  @Override
  public long run(int operation) {
    return context.compress(compressed, block);
  }
}
