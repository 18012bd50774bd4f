import com.sun.jna.*;

public class Mapping {
  static class C {
    static {
      Native.register("native");
    }

    static native long mix(byte a, short b, int c, long d);

    static native double scale(float factor, double value);

    static native long measure(String text);

    static native int total(Lib.Sample sample);

    static native int apply(Lib.Doubler function, int value);

    static native Pointer find(int key);

    static native int peek(Pointer block);
  }
}
