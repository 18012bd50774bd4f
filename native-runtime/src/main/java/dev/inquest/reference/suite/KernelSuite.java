package dev.inquest.reference.suite;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/**
 * Runs the kernels' tests in a child JVM, and in a new one after each crash. Leaves JUnit XML and
 * the crash logs in the folder that its argument names.
 */
public final class KernelSuite {
  private static final String CRASHED = "the JVM died: pid ";

  private KernelSuite() {}

  public static void main(String[] args)
      throws IOException, InterruptedException, XMLStreamException {
    Path folder = Files.createDirectories(Path.of(args[0]).toAbsolutePath());
    Path results = Files.createTempFile(folder, "results", ".tmp");
    while (Files.readAllLines(results).size() < KernelTests.all().size()) {
      Process worker = start(folder, results);
      if (worker.waitFor() != 0) {
        Worker.record(results, CRASHED + worker.pid());
      }
    }
    List<String> outcomes = Files.readAllLines(results);
    Files.delete(results);
    try (Writer out = Files.newBufferedWriter(folder.resolve("TEST-kernels.xml"))) {
      write(outcomes, XMLOutputFactory.newFactory().createXMLStreamWriter(out));
    }
    long failed = outcomes.stream().filter(outcome -> !outcome.equals(Worker.PASSED)).count();
    System.out.println(failed + " of " + outcomes.size() + " tests failed");
    System.exit(failed == 0 ? 0 : 1);
  }

  private static Process start(Path folder, Path results) throws IOException {
    return new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:ErrorFile=" + folder.resolve("hs_err_pid%p.log"),
            "-XX:-CreateCoredumpOnCrash",
            "-Djava.library.path=" + System.getProperty("java.library.path"),
            "-cp",
            System.getProperty("java.class.path"),
            Worker.class.getName(),
            results.toString())
        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
        .redirectError(ProcessBuilder.Redirect.INHERIT)
        .start();
  }

  private static void write(List<String> outcomes, XMLStreamWriter xml) throws XMLStreamException {
    List<KernelTests.Test> tests = KernelTests.all();
    xml.writeStartDocument("UTF-8", "1.0");
    xml.writeStartElement("testsuite");
    xml.writeAttribute("name", "kernels");
    xml.writeAttribute("tests", Integer.toString(tests.size()));
    for (int i = 0; i < tests.size(); i++) {
      String outcome = outcomes.get(i);
      xml.writeCharacters("\n  ");
      xml.writeStartElement("testcase");
      xml.writeAttribute("classname", "kernels");
      xml.writeAttribute("name", tests.get(i).name());
      if (!outcome.equals(Worker.PASSED)) {
        xml.writeEmptyElement(outcome.startsWith(CRASHED) ? "error" : "failure");
        xml.writeAttribute("message", outcome);
      }
      xml.writeEndElement();
    }
    xml.writeCharacters("\n");
    xml.writeEndDocument();
    xml.close();
  }
}
