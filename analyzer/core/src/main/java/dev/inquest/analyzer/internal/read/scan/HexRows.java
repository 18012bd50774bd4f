package dev.inquest.analyzer.internal.read.scan;

import dev.inquest.analyzer.internal.evidence.MemoryDump;
import java.io.ByteArrayOutputStream;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Reads a hex dump whose rows are an address and then little-endian units of one size. */
public final class HexRows {
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private long start;
  private int unitDigits;

  private HexRows() {}

  /** The dump at the start of a span, as far as it is unbroken. */
  public static @Nullable MemoryDump read(Span rows) {
    HexRows dump = new HexRows();
    for (int i = rows.from(); i < rows.to(); i++) {
      if (!rows.line(i).isBlank() && !dump.add(rows.line(i))) {
        break;
      }
    }
    return dump.bytes.size() == 0
        ? null
        : new MemoryDump(dump.start, dump.bytes.toByteArray(), rows.cite(rows.from() - 1));
  }

  private boolean add(String row) {
    int position = Scan.skipSpaces(row, row.startsWith("=>") ? 2 : 0);
    Long address = Scan.hex(row, position);
    position = Scan.wordEnd(row, position);
    if (address == null || position == row.length()) {
      return false;
    }
    if (bytes.size() == 0) {
      start = address;
    } else if (address != start + bytes.size()) {
      return false;
    }
    // Two spaces part the units from the characters that some dumps print after them.
    position = Scan.skipSpaces(row, position);
    while (true) {
      int end = Scan.hexEnd(row, position);
      int digits = end - position;
      if (unitDigits == 0 && (digits == 2 || digits == 8 || digits == 16)) {
        unitDigits = digits;
      }
      if (digits == 0 || digits != unitDigits) {
        // Unreadable rows before the first readable one do not end the dump.
        return bytes.size() > 0 || row.startsWith("??", position) || row.startsWith("--", position);
      }
      for (int pair = end - 2; pair >= position; pair -= 2) {
        bytes.write(HexFormat.fromHexDigits(row, pair, pair + 2));
      }
      position = end + 1;
    }
  }
}
