package dev.inquest.binary.internal.dwarf;

import dev.inquest.binary.internal.io.Cursor;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The shape that many entries share: a tag, and which attributes follow in which forms. */
final class Abbreviation {
  private static final int MOST_ATTRIBUTES = 256;
  private static final int MOST_CODES = 1 << 18;

  final int tag;
  final boolean hasChildren;
  private final int[] attributes;
  private final int[] forms;
  private final long[] implicitValues;

  /** The bytes that the values take, or -1 if that varies. */
  private final int fixedSize;

  private Abbreviation(Cursor in, Form.Widths widths) {
    tag = (int) in.uleb();
    hasChildren = in.u8() != 0;
    int count = count(in.at(in.position()));
    attributes = new int[count];
    forms = new int[count];
    implicitValues = new long[count];
    int size = 0;
    for (int i = 0; i < count; i++) {
      attributes[i] = (int) in.uleb();
      forms[i] = (int) in.uleb();
      implicitValues[i] = forms[i] == Form.IMPLICIT_CONST ? in.sleb() : 0;
      int own = Form.fixedSize(forms[i], widths);
      size = size < 0 || own < 0 ? -1 : size + own;
    }
    fixedSize = size;
    in.skip(2);
  }

  /** Reads a unit's table. Codes are its indexes, since compilers number them from 1. */
  static List<@Nullable Abbreviation> readTable(Cursor in, Form.Widths widths) {
    List<@Nullable Abbreviation> table = new ArrayList<>();
    for (long code = in.uleb(); code != 0; code = in.remaining() > 0 ? in.uleb() : 0) {
      if (code < 0 || code > MOST_CODES) {
        throw in.damaged("a code above " + MOST_CODES + " in");
      }
      while (table.size() <= code) {
        table.add(null);
      }
      table.set((int) code, new Abbreviation(in, widths));
    }
    return table;
  }

  int indexOf(int attribute) {
    for (int i = 0; i < attributes.length; i++) {
      if (attributes[i] == attribute) {
        return i;
      }
    }
    return -1;
  }

  int form(int index) {
    return forms[index];
  }

  long[] readValues(Cursor in, Form.Widths widths) {
    long[] values = new long[forms.length];
    for (int i = 0; i < forms.length; i++) {
      values[i] =
          forms[i] == Form.IMPLICIT_CONST ? implicitValues[i] : Form.read(in, forms[i], widths);
    }
    return values;
  }

  void skipValues(Cursor in, Form.Widths widths) {
    if (fixedSize >= 0) {
      in.skip(fixedSize);
      return;
    }
    for (int form : forms) {
      if (form != Form.IMPLICIT_CONST) {
        Form.read(in, form, widths);
      }
    }
  }

  private static int count(Cursor in) {
    for (int count = 0; count <= MOST_ATTRIBUTES; count++) {
      long attribute = in.uleb();
      long form = in.uleb();
      if (attribute == 0 && form == 0) {
        return count;
      }
      if (form == Form.IMPLICIT_CONST) {
        in.sleb();
      }
    }
    throw in.damaged("an entry with more than " + MOST_ATTRIBUTES + " attributes in");
  }
}
