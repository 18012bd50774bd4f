package dev.inquest.analyzer.internal.render;

import java.util.List;

/** What a command has to say, free of any output format. Every string in it is plain text. */
public record Document(String title, List<Block> blocks) {}
