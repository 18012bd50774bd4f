package dev.inquest.binary.internal.dwarf;

import dev.inquest.binary.internal.io.Cursor;
import java.util.HashMap;
import java.util.Map;

/** The shape that many entries share: a tag, and which attributes follow in which forms. */
final class Abbreviation {
  private static final int MOST_ATTRIBUTES = 256;

  final int tag;
  final boolean hasChildren;
  private final int[] attributes;
  private final int[] forms;
  private final long[] implicitValues;

  private Abbreviation(Cursor in) {
    tag = (int) in.uleb();
    hasChildren = in.u8() != 0;
    int count = count(in.at(in.position()));
    attributes = new int[count];
    forms = new int[count];
    implicitValues = new long[count];
    for (int i = 0; i < count; i++) {
      attributes[i] = (int) in.uleb();
      forms[i] = (int) in.uleb();
      implicitValues[i] = forms[i] == Form.IMPLICIT_CONST ? in.sleb() : 0;
    }
    in.skip(2);
  }

  /** Reads a unit's table, by code. */
  static Map<Long, Abbreviation> readTable(Cursor in) {
    Map<Long, Abbreviation> table = new HashMap<>();
    for (long code = in.uleb(); code != 0; code = in.remaining() > 0 ? in.uleb() : 0) {
      table.put(code, new Abbreviation(in));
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
