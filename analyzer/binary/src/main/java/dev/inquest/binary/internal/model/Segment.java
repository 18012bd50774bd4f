package dev.inquest.binary.internal.model;

/** A part of a binary that the loader maps. */
public record Segment(
    long address, long memorySize, long fileOffset, long fileSize, boolean executable) {

  public boolean contains(long other) {
    return Long.compareUnsigned(other - address, memorySize) < 0;
  }
}
