package dev.inquest.recording.internal.file;

import java.nio.ByteBuffer;

/**
 * A writable part of a recording. Its blocks are on disk and it starts out zeroed.
 *
 * @param buffer direct, little-endian and aligned to 64 bytes; use absolute accessors only
 * @param offset where the buffer starts in the file
 */
public record Region(ByteBuffer buffer, long offset) {}
