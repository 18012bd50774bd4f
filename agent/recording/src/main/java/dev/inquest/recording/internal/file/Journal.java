package dev.inquest.recording.internal.file;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** An append-only list of records that grows, a region at a time, up to a bound. */
public final class Journal {
  private static final int SEGMENT = 128 * 1024 - FileLayout.DESCRIPTOR_SIZE;

  private final RecordingFile file;
  private final String name;
  private int segmentsLeft;
  private ByteBuffer segment = ByteBuffer.allocate(0);
  private int at;

  public Journal(RecordingFile file, String name, int bound) {
    this.file = file;
    this.name = name;
    this.segmentsLeft = Math.max(1, bound / SEGMENT);
  }

  /** Returns false if the record is too long, or the journal or the disk is full. */
  public synchronized boolean append(Payload record) {
    if (record.span() > Payload.MAX_LENGTH || (at + record.span() > segment.limit() && !grow())) {
      return false;
    }
    record.writeTo(segment, at);
    at += record.span();
    return true;
  }

  private boolean grow() {
    if (segmentsLeft == 0) {
      return false;
    }
    try {
      segment = file.addRegion(name, SEGMENT).buffer();
    } catch (IOException full) {
      segmentsLeft = 0;
      return false;
    }
    segmentsLeft--;
    at = 0;
    return true;
  }

  /** The intact records of a journal's regions, in order. */
  public static List<Fields> read(List<ByteBuffer> segments, Damage damage) {
    List<Fields> records = new ArrayList<>();
    for (ByteBuffer segment : segments) {
      boolean gap = false;
      boolean broken = false;
      int at = 0;
      while (at + Payload.FRAME <= segment.limit()) {
        Fields record = Fields.at(segment, at);
        if (record == null) {
          // A writer that died halfway leaves fields behind a frame of zero, and nothing after.
          broken |= !gap && segment.getLong(at) != 0;
          gap = true;
          at += Payload.FRAME;
        } else {
          broken |= gap;
          records.add(record);
          at += record.span();
        }
      }
      damage.add("tables with damaged records", broken ? 1 : 0);
    }
    return records;
  }
}
