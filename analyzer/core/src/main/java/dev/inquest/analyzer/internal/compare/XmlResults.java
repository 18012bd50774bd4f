package dev.inquest.analyzer.internal.compare;

import dev.inquest.analyzer.internal.compare.TestResult.Outcome;
import dev.inquest.analyzer.internal.evidence.TextFile;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** Reads JUnit's XML reports, and the {@code Test.xml} that CTest writes for a dashboard. */
final class XmlResults {
  /** Test output is copied in as it came, with control characters that XML forbids. */
  private static final Pattern CONTROL =
      Pattern.compile(
          "[\\x00-\\x08\\x0b-\\x1f]|&#0{0,4}(?:[0-8]|1[124-9]|2\\d|3[01]);|&#x0{0,4}(?i:[0-8bcef]|1\\p{XDigit});");

  private final XMLStreamReader xml;
  private final String source;
  private final List<TestResult> results = new ArrayList<>();
  private final StringBuilder output = new StringBuilder();
  private String name = "";
  private String reason = "";
  private @Nullable Outcome outcome;

  private XmlResults(XMLStreamReader xml, String source) {
    this.xml = xml;
    this.source = source;
  }

  /** Whether a file's first lines are those of either format. */
  static boolean recognizes(List<String> lines) {
    String start = String.join("\n", lines.subList(0, Math.min(lines.size(), 20))).strip();
    return start.startsWith("<") && (start.contains("<testsuite") || start.contains("<Site"));
  }

  static List<TestResult> read(TextFile file) throws IOException {
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    String text = CONTROL.matcher(String.join("\n", file.lines()).strip()).replaceAll(" ");
    try {
      XmlResults reader =
          new XmlResults(factory.createXMLStreamReader(new StringReader(text)), file.source());
      reader.readAll();
      return reader.results;
    } catch (XMLStreamException e) {
      String line = e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNumber();
      throw new IOException("its test results are damaged or cut short" + line, e);
    }
  }

  private void readAll() throws XMLStreamException {
    while (xml.hasNext()) {
      switch (xml.next()) {
        case XMLStreamConstants.START_ELEMENT -> start();
        case XMLStreamConstants.END_ELEMENT -> end();
        case XMLStreamConstants.CHARACTERS, XMLStreamConstants.CDATA ->
            output.append(xml.getText());
        default -> {}
      }
    }
  }

  private void start() throws XMLStreamException {
    switch (xml.getLocalName()) {
      case "testcase" -> {
        String type = attribute("classname");
        String method = attribute("name");
        // CTest repeats the name as the class, and marks what it did not run by a status.
        begin(
            type.isEmpty() || type.equals(method) ? method : type + "." + method,
            status(attribute("status")));
      }
      case "Test" -> {
        if (!attribute("Status").isEmpty()) {
          begin("", status(attribute("Status")));
        }
      }
      case "Name" -> name = name.isEmpty() ? xml.getElementText() : name;
      case "NamedMeasurement" -> {
        if (attribute("name").equals("Exit Code")
            && xml.nextTag() == XMLStreamConstants.START_ELEMENT) {
          reason = xml.getElementText();
        }
      }
      case "failure", "error" -> {
        outcome = outcome == null ? null : Outcome.FAILED;
        reason = attribute("message").isEmpty() ? attribute("type") : attribute("message");
        output.append(reason);
      }
      case "skipped" -> outcome = outcome == Outcome.PASSED ? Outcome.SKIPPED : outcome;
      default -> {}
    }
  }

  private static Outcome status(String status) {
    return switch (status) {
      case "failed", "fail" -> Outcome.FAILED;
      case "notrun", "disabled" -> Outcome.SKIPPED;
      default -> Outcome.PASSED;
    };
  }

  private void begin(String test, Outcome status) {
    name = test;
    outcome = status;
    reason = "";
    output.setLength(0);
  }

  private void end() {
    if (outcome != null
        && (xml.getLocalName().equals("testcase") || xml.getLocalName().equals("Test"))) {
      results.add(TestResult.of(name, outcome, reason, output, source));
      outcome = null;
    }
  }

  private String attribute(String key) {
    return Objects.toString(xml.getAttributeValue(null, key), "");
  }
}
