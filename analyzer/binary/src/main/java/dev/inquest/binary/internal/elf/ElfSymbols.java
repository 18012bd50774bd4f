package dev.inquest.binary.internal.elf;

import dev.inquest.binary.internal.io.Cursor;
import dev.inquest.binary.internal.model.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the symbol tables of an ELF file. */
final class ElfSymbols {
  static final int SHT_SYMTAB = 2;
  static final int SHT_DYNSYM = 11;
  private static final int STB_LOCAL = 0;
  private static final int STB_WEAK = 2;
  private static final int STB_GNU_UNIQUE = 10;
  private static final int STT_FUNC = 2;
  private static final int STT_SECTION = 3;
  private static final int STT_FILE = 4;
  private static final int STT_TLS = 6;
  private static final int STT_GNU_IFUNC = 10;
  private static final int STV_DEFAULT = 0;
  private static final int STV_PROTECTED = 3;
  private static final int VERSION_HIDDEN = 0x8000;

  private record Entry(long name, long value, long size, int info, int other, int section) {}

  private ElfSymbols() {}

  /** The symbols in the tables of one kind. */
  static List<Symbol> read(ElfFile elf, int tableType) {
    List<Symbol> symbols = new ArrayList<>();
    boolean offered = tableType == SHT_DYNSYM || elf.type() == ElfFile.ET_REL;
    for (ElfFile.Section section : elf.sections()) {
      if (section.type() != tableType) {
        continue;
      }
      Cursor table = elf.data(section);
      Cursor names = elf.data(elf.section(section.link()));
      while (table.remaining() >= entrySize(elf)) {
        Symbol symbol = symbol(elf, entry(table, elf), names, offered);
        if (symbol != null) {
          symbols.add(symbol);
        }
      }
    }
    return symbols;
  }

  /**
   * The addresses of exported functions. Left out are indirect functions, whose address is that of
   * a resolver, and the old versions that are kept for programs linked long ago.
   */
  static Map<String, Long> entryPoints(ElfFile elf) {
    Map<String, Long> addresses = new HashMap<>();
    ElfFile.Section section = elf.section(".dynsym");
    ElfFile.Section versions = elf.section(".gnu.version");
    if (section == null) {
      return addresses;
    }
    Cursor table = elf.data(section);
    Cursor names = elf.data(elf.section(section.link()));
    Cursor version = versions == null ? null : elf.data(versions);
    while (table.remaining() >= entrySize(elf)) {
      Entry entry = entry(table, elf);
      boolean current = version == null || (version.u16() & VERSION_HIDDEN) == 0;
      if (current && entry.section() != 0 && (entry.info() & 0xf) == STT_FUNC) {
        addresses.put(names.seek(entry.name()).string(), entry.value());
      }
    }
    return addresses;
  }

  /** The value of a symbol that a relocation refers to. */
  static long value(ElfFile elf, Cursor table, long index) {
    return entry(table.seek(index * entrySize(elf)), elf).value();
  }

  private static @Nullable Symbol symbol(ElfFile elf, Entry entry, Cursor names, boolean offered) {
    int type = entry.info() & 0xf;
    int binding = entry.info() >> 4;
    int visibility = entry.other() & 3;
    String name = names.seek(entry.name()).string();
    // Names such as $x and $d only mark code and data on Arm.
    if (name.isEmpty() || name.startsWith("$") || type == STT_SECTION || type == STT_FILE) {
      return null;
    }
    boolean function = type == STT_FUNC || type == STT_GNU_IFUNC;
    boolean defined = entry.section() != 0;
    boolean visible = visibility == STV_DEFAULT || visibility == STV_PROTECTED;
    boolean thumb = function && elf.machine() == ElfFile.EM_ARM;
    int version = name.indexOf('@');
    return new Symbol(
        version > 0 ? name.substring(0, version) : name,
        type == STT_TLS ? 0 : thumb ? entry.value() & ~1L : entry.value(),
        type == STT_TLS ? 0 : entry.size(),
        function,
        defined,
        binding == STB_WEAK || binding == STB_GNU_UNIQUE,
        offered && defined && visible && binding != STB_LOCAL);
  }

  private static int entrySize(ElfFile elf) {
    return elf.word() == 8 ? 24 : 16;
  }

  private static Entry entry(Cursor table, ElfFile elf) {
    long name = table.u32();
    if (elf.word() == 4) {
      return new Entry(name, table.u32(), table.u32(), table.u8(), table.u8(), table.u16());
    }
    int info = table.u8();
    int other = table.u8();
    int section = table.u16();
    return new Entry(name, table.u64(), table.u64(), info, other, section);
  }
}
