package dev.inquest.spark.internal;

import dev.inquest.analyzer.internal.evidence.Words;
import dev.inquest.analyzer.internal.input.Input;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;

/** The files of one task. A folder with recordings is never split, since they explain its logs. */
record Batch(List<Entry> files) implements Serializable {
  private static final int FILES = 200;

  record Entry(String path, long size) implements Serializable {}

  static List<Batch> of(List<String> inputs, Configuration hadoop) throws IOException {
    Map<String, Set<Entry>> folders = new TreeMap<>();
    for (String input : inputs) {
      Path root = new Path(input);
      for (RemoteIterator<LocatedFileStatus> files =
              root.getFileSystem(hadoop).listFiles(root, true);
          files.hasNext(); ) {
        FileStatus file = files.next();
        folders
            .computeIfAbsent(file.getPath().getParent().toString(), folder -> new LinkedHashSet<>())
            .add(new Entry(file.getPath().toString(), file.getLen()));
      }
    }
    List<Batch> batches = new ArrayList<>();
    List<Entry> open = new ArrayList<>();
    for (Set<Entry> folder : folders.values()) {
      boolean whole =
          folder.stream().anyMatch(file -> Words.fileName(file.path()).contains(".rec"));
      for (List<Entry> part :
          whole ? List.of(List.copyOf(folder)) : folder.stream().map(List::of).toList()) {
        open.addAll(part);
        if (open.size() >= FILES) {
          batches.add(new Batch(List.copyOf(open)));
          open.clear();
        }
      }
    }
    if (!open.isEmpty()) {
      batches.add(new Batch(open));
    }
    return batches;
  }

  List<Input> inputs(Configuration hadoop) {
    return files.stream()
        .map(
            file -> {
              Path path = new Path(file.path());
              return new Input(
                  file.path(),
                  false,
                  file.size(),
                  null,
                  () -> path.getFileSystem(hadoop).open(path));
            })
        .toList();
  }
}
