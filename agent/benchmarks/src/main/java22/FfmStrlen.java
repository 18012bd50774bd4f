import dev.inquest.benchmarks.internal.work.Workload;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;

/** Calls strlen on a short string through FFM. It needs JDK 22, so scripts/bench compiles it. */
public final class FfmStrlen implements Workload {
  private static final MethodHandle STRLEN =
      Linker.nativeLinker()
          .downcallHandle(
              Linker.nativeLinker().defaultLookup().find("strlen").orElseThrow(),
              FunctionDescriptor.of(ValueLayout.JAVA_LONG, ValueLayout.ADDRESS));

  private final MemorySegment text = Arena.global().allocateFrom("a string of no great length");

  @Override
  public long run(int operation) throws Throwable {
    return (long) STRLEN.invokeExact(text);
  }
}
