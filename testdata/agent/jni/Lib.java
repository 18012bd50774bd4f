import java.io.IOException;

public class Lib {
  static {
    System.loadLibrary("native");
  }

  public static native int add(int a, int b);

  static native double add(double a, float b);

  @Deprecated
  synchronized native float every(boolean z, byte b, char c, short s, long j, String text, int... array);

  public native String name();

  static native void refuse() throws IOException;

  static native void callBack(Runnable task);

  static native void die(long address);

  static native long registered(long value);

  static native void missing();
}
