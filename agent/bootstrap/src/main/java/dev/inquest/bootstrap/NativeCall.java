package dev.inquest.bootstrap;

import org.jspecify.annotations.Nullable;

/**
 * One call across the native boundary, as instrumented code reports it: {@link #begin}, each
 * argument in order, {@link #enter}, and then one of the ways out. Only {@code enter} throws, and
 * only in guard mode, after which the call is over.
 *
 * <p>This class itself records nothing, and is what callers get while recording is off.
 */
public class NativeCall {
  /** A call that is not recorded. */
  public static final NativeCall IGNORED = new NativeCall();

  private static Source source = new Source();

  /** Starts calls. A class and not an interface, so that the JIT binds it with one check. */
  public static class Source {
    public NativeCall begin(int method) {
      return IGNORED;
    }
  }

  protected NativeCall() {}

  public static void use(Source recorder) {
    source = recorder;
  }

  /** Starts a call of a registered method on the current thread. */
  public static NativeCall begin(int method) {
    return source.begin(method);
  }

  /** Adds a primitive argument: sign-extended, or the raw bits of a floating-point number. */
  public void argument(long bits) {}

  /** Adds a reference argument, which is reduced to what the parameter's kind stores. */
  public void reference(@Nullable Object value) {}

  /**
   * Adds an argument of any kind that the caller has reduced already.
   *
   * @param bits the number or address; for an object, array or string, 0 if null and else 1
   * @param size its length or bytes, or -1
   * @param object what observers see as the argument's object
   */
  public void value(long bits, long size, @Nullable Object object) {}

  /** Commits the record: native code runs next. The receiver is null for a static method. */
  public void enter(@Nullable Object receiver) {}

  /** The call returned a primitive, or 0 for nothing. */
  public void returned(long bits) {}

  /** The call returned a reference, which is reduced to what the result's kind stores. */
  public void returnedReference(@Nullable Object value) {}

  /** The call returned an object that the caller has reduced to a word already. */
  public void returnedValue(long bits, @Nullable Object object) {}

  public void threw(Throwable exception) {}
}
