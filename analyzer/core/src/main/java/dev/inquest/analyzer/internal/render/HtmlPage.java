package dev.inquest.analyzer.internal.render;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.analyzer.internal.evidence.DataFiles;
import java.io.PrintWriter;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;

/** Writes a document as one self-contained page that makes no request. */
final class HtmlPage {
  private final PrintWriter out;
  private final Markup html;

  HtmlPage(PrintWriter out) {
    this.out = out;
    this.html = new Markup(out);
  }

  void write(Document document) {
    String style = DataFiles.text(HtmlPage.class, "page.css");
    String script = DataFiles.text(HtmlPage.class, "page.js");
    out.print("<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">");
    html.open(
        "meta",
        "http-equiv",
        "Content-Security-Policy",
        "content",
        "default-src 'none'; style-src " + hash(style) + "; script-src " + hash(script));
    html.open("meta", "name", "viewport", "content", "width=device-width, initial-scale=1");
    html.element("title", document.title());
    out.print("<style>" + style + "</style></head>\n<body>");
    html.element(
        "header",
        () -> {
          html.element("h1", document.title());
          html.element("button", "Light or dark", "id", "theme", "type", "button");
        });
    html.element("main", () -> new HtmlBlocks(html).write(document.blocks()));
    out.print("\n<script>" + script + "</script></body></html>\n");
  }

  private static String hash(String source) {
    try {
      return "'sha256-"
          + Base64.getEncoder()
              .encodeToString(MessageDigest.getInstance("SHA-256").digest(source.getBytes(UTF_8)))
          + "'";
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has SHA-256", e);
    }
  }
}
