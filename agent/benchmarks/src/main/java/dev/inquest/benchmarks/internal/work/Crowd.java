package dev.inquest.benchmarks.internal.work;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;

/**
 * Has many threads make a native call each, and prints the bytes that the JVM holds once they have
 * gone. Platform threads are all alive at once; virtual ones, 10,000 at a time.
 */
public final class Crowd {
  private static final int PLATFORM_THREADS = 10_000;
  private static final int VIRTUAL_THREADS = 1_000_000;
  private static final int STACK_BYTES = 256 * 1024;

  private Crowd() {}

  public static void main(String[] arguments)
      throws InterruptedException, ReflectiveOperationException {
    if (arguments[0].equals("virtual")) {
      virtualThreads();
    } else {
      platformThreads();
    }
    MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
    memory.gc();
    System.out.println(
        memory.getHeapMemoryUsage().getUsed() + memory.getNonHeapMemoryUsage().getUsed());
  }

  private static void platformThreads() throws InterruptedException {
    CountDownLatch called = new CountDownLatch(PLATFORM_THREADS);
    Semaphore leave = new Semaphore(0);
    Runnable task =
        () -> {
          Noop.call(1);
          called.countDown();
          leave.acquireUninterruptibly();
        };
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < PLATFORM_THREADS; i++) {
      threads.add(new Thread(null, task, "crowd-" + i, STACK_BYTES));
      threads.get(i).start();
    }
    called.await();
    leave.release(PLATFORM_THREADS);
    for (Thread thread : threads) {
      thread.join();
    }
  }

  private static void virtualThreads() throws InterruptedException, ReflectiveOperationException {
    ExecutorService executor =
        (ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    Semaphore alive = new Semaphore(PLATFORM_THREADS);
    for (int i = 0; i < VIRTUAL_THREADS; i++) {
      alive.acquire();
      executor.execute(() -> alive.release((int) Noop.call(1)));
    }
    alive.acquire(PLATFORM_THREADS);
  }
}
