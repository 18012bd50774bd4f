package dev.inquest.analyzer.internal.read.hotspot;

import dev.inquest.analyzer.internal.evidence.Citation;
import dev.inquest.analyzer.internal.evidence.Cited;
import dev.inquest.analyzer.internal.evidence.Mapping;
import dev.inquest.analyzer.internal.evidence.MemoryMap;
import dev.inquest.analyzer.internal.read.scan.ProcMaps;
import dev.inquest.analyzer.internal.read.scan.Scan;
import dev.inquest.analyzer.internal.read.scan.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the memory map. Linux gives all of it, Windows its libraries, macOS their addresses. */
final class AddressSpace {
  private static final long PAGE = 4096;

  private AddressSpace() {}

  static MemoryMap read(Sections sections) {
    Span lines = sections.body(Section.LIBRARIES);
    List<Mapping> mappings = new ArrayList<>();
    boolean whole = false;
    boolean elided = false;
    for (int i = lines.from(); i < lines.to(); i++) {
      String line = lines.line(i);
      Mapping mapping =
          line.startsWith("0x")
              ? library(line, lines.cite(i))
              : ProcMaps.parse(line, lines.cite(i));
      if (mapping != null) {
        mappings.add(mapping);
        whole = !mapping.permissions().isEmpty();
      }
      elided |= line.contains("...") && mapping == null;
    }
    boolean complete = whole && !elided && sections.has(Section.VM_ARGUMENTS);
    if (!whole) {
      mappings.addAll(vmRegions(sections));
    }
    return new MemoryMap(mappings, complete);
  }

  /** {@code 0x10 - 0x20 path}, or {@code 0x10 path}. */
  private static @Nullable Mapping library(String line, Citation at) {
    Long start = Scan.hex(line, 0);
    Long end = start;
    int position = Scan.skipSpaces(line, Scan.hexEnd(line, 2));
    if (line.startsWith("-", position)) {
      position = Scan.skipSpaces(line, position + 1);
      end = Scan.hex(line, position);
      position = Scan.skipSpaces(line, Scan.wordEnd(line, position));
    }
    return start == null || end == null || position == line.length()
        ? null
        : new Mapping(start, end, "", 0, line.substring(position).strip(), false, at);
  }

  /** The VM's own account of its memory stands in for the map that the system does not give. */
  private static List<Mapping> vmRegions(Sections sections) {
    List<Mapping> regions = new ArrayList<>();
    Cited<String> polling = sections.heading(Section.POLLING_PAGE);
    Long page = polling == null ? null : Scan.hex(polling.value(), 0);
    if (polling != null && page != null) {
      regions.add(new Mapping(page, page + PAGE, "", 0, Mapping.POLLING_PAGE, false, polling.at()));
    }
    for (Cited<String> line : sections.span().select(text -> text.startsWith(" bounds [0x"))) {
      Long start = Scan.hexAfter(line.value(), "[");
      Long committed = Scan.hexAfter(line.value(), ",");
      if (start != null && committed != null && line.value().endsWith("]")) {
        regions.add(new Mapping(start, committed, "", 0, Mapping.CODE_CACHE, false, line.at()));
      }
    }
    return regions;
  }
}
