import com.sun.jna.*;

public class Mapping {
  public interface Functions extends Library {
    long mix(byte a, short b, int c, long d);

    double scale(float factor, double value);

    long measure(String text);

    int total(Lib.Sample sample);

    int apply(Lib.Doubler function, int value);

    Pointer find(int key);

    int peek(Pointer block);
  }

  static final Functions C = Native.load("native", Functions.class);
}
