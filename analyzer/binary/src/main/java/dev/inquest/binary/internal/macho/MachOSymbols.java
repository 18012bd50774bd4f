package dev.inquest.binary.internal.macho;

import dev.inquest.binary.internal.io.Cursor;
import dev.inquest.binary.internal.model.Segment;
import dev.inquest.binary.internal.model.Symbol;
import dev.inquest.binary.internal.model.SymbolTable;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** Gathers Mach-O symbols. They have no sizes, so each is taken to end where the next starts. */
final class MachOSymbols {
  private static final int N_STAB = 0xe0;
  private static final int N_PEXT = 0x10;
  private static final int N_TYPE = 0x0e;
  private static final int N_EXT = 0x01;
  private static final int N_WEAK = 0x40 | 0x80;
  private static final int EXPORT_WEAK = 0x04;
  private static final int EXPORT_REEXPORT = 0x08;
  private static final int MOST_NAME_LENGTH = 1 << 16;

  private record Entry(
      String name, long address, boolean defined, boolean weak, boolean exported) {}

  private record Node(long offset, String prefix) {}

  private final List<Segment> sections;
  private final long base;
  private final Set<Entry> entries = new LinkedHashSet<>();
  private final TreeSet<Long> starts = new TreeSet<>();

  MachOSymbols(List<Segment> sections, long base) {
    this.sections = sections;
    this.base = base;
  }

  /** These survive stripping, and keep an unnamed function apart from the named one before it. */
  void readFunctionStarts(Cursor in) {
    long address = base;
    while (in.remaining() > 0) {
      address += in.uleb();
      starts.add(address);
    }
  }

  void readTable(Cursor table, Cursor names, int word) {
    while (table.remaining() > 0) {
      long name = table.u32();
      int type = table.u8();
      boolean weak = (table.skip(1).u16() & N_WEAK) != 0;
      long address = table.unsigned(word);
      if ((type & N_STAB) == 0 && name != 0) {
        boolean defined = (type & N_TYPE) != 0;
        boolean exported = defined && (type & (N_EXT | N_PEXT)) == N_EXT;
        add(new Entry(names.seek(name).string(), address, defined, weak, exported));
      }
    }
  }

  /** The loader looks names up here, and a stripped library may have them nowhere else. */
  void readExportTrie(Cursor in) {
    Deque<Node> pending = new ArrayDeque<>();
    Set<Long> seen = new HashSet<>();
    if (in.size() > 0) {
      pending.add(new Node(0, ""));
    }
    while (!pending.isEmpty()) {
      Node node = pending.remove();
      if (!seen.add(node.offset()) || node.prefix().length() > MOST_NAME_LENGTH) {
        throw in.damaged("a loop among the exports in");
      }
      long terminalSize = in.seek(node.offset()).uleb();
      if (terminalSize > 0) {
        Cursor terminal = in.at(in.position());
        long flags = terminal.uleb();
        long address = (flags & EXPORT_REEXPORT) != 0 ? 0 : base + terminal.uleb();
        add(new Entry(node.prefix(), address, true, (flags & EXPORT_WEAK) != 0, true));
      }
      for (int children = in.skip(terminalSize).u8(); children > 0; children--) {
        String prefix = node.prefix() + in.string();
        pending.add(new Node(in.uleb(), prefix));
      }
    }
  }

  SymbolTable table() {
    return new SymbolTable(entries.stream().map(this::symbol).toList());
  }

  private void add(Entry entry) {
    entries.add(entry);
    starts.add(entry.address());
  }

  private Symbol symbol(Entry entry) {
    long address = entry.address();
    Segment section = sections.stream().filter(it -> it.contains(address)).findFirst().orElse(null);
    long size = 0;
    if (entry.defined() && section != null && section.executable()) {
      long end = section.address() + section.memorySize();
      size = Math.min(end, Objects.requireNonNullElse(starts.higher(address), end)) - address;
    }
    String name = entry.name().startsWith("_") ? entry.name().substring(1) : entry.name();
    boolean function = size > 0 || (entry.exported() && address == 0);
    return new Symbol(
        name, address, size, function, entry.defined(), entry.weak(), entry.exported());
  }
}
