import com.sun.jna.*;

public class Lib extends Mapping {
  @Structure.FieldOrder({"tag", "weight", "counts"})
  public static class Sample extends Structure {
    public byte tag;
    public double weight;
    public int[] counts = new int[3];
  }

  public interface Doubler extends Callback {
    int invoke(int value);
  }

  static final Doubler DOUBLER = value -> (int) mix((byte) 0, (short) 0, value, value);

  static Object allocate(long size) {
    Memory block = new Memory(size);
    block.clear();
    return block;
  }

  static int total(int first, int last) {
    Sample sample = new Sample();
    sample.counts[0] = first;
    sample.counts[2] = last;
    return C.total(sample);
  }

  static long mix(byte a, short b, int c, long d) {
    return C.mix(a, b, c, d);
  }

  static double scale(float factor, double value) {
    return C.scale(factor, value);
  }

  static long measure(String text) {
    return C.measure(text);
  }

  static int apply(int value) {
    return C.apply(DOUBLER, value);
  }

  static Object find(int key) {
    return C.find(key);
  }

  static int peek(Object block) {
    return C.peek((Pointer) block);
  }
}
