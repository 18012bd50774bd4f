import java.io.Serializable;

class Point implements Serializable {
  int x = 3;
  int y = 4;

  native int norm();
}
