package dev.inquest.analyzer.internal.report;

import dev.inquest.analyzer.internal.enrich.fault.BareAddress;
import dev.inquest.analyzer.internal.evidence.AddressClass;
import dev.inquest.analyzer.internal.evidence.BadInput;
import dev.inquest.analyzer.internal.evidence.Words;
import dev.inquest.analyzer.internal.render.Block;
import dev.inquest.analyzer.internal.render.Document;
import dev.inquest.analyzer.internal.render.Json;
import dev.inquest.analyzer.internal.render.View;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import tools.jackson.core.JsonGenerator;

/** The result of {@code decode}. */
public record DecodeView(List<BareAddress> addresses) implements View {
  /** Reads addresses as logs, debuggers and Java print them. */
  public static DecodeView of(List<String> values) {
    return new DecodeView(values.stream().map(DecodeView::parse).map(BareAddress::of).toList());
  }

  /** A number without a prefix is hex if it has a letter or the width of a pointer. */
  private static long parse(String given) {
    String text =
        given
            .substring(given.lastIndexOf('=') + 1)
            .strip()
            .toLowerCase(Locale.ROOT)
            .replaceAll("[`'_]|,$", "");
    try {
      if (text.startsWith("0x")) {
        return Long.parseUnsignedLong(text.substring(2), 16);
      }
      if (text.matches("-\\d+")) {
        return Long.parseLong(text);
      }
      boolean hex = !text.matches("\\d+") || text.length() == 16 || text.startsWith("0");
      return Long.parseUnsignedLong(text, hex ? 16 : 10);
    } catch (NumberFormatException e) {
      throw new BadInput(
          "'"
              + given
              + "' is not an address: give up to 16 hex digits, as in 0x6c616e7265746e49, or a decimal number");
    }
  }

  @Override
  public Document document() {
    List<Block> blocks = new ArrayList<>();
    for (BareAddress address : addresses) {
      boolean known = address.addressClass() != AddressClass.UNKNOWN;
      blocks.add(new Block.Heading(1, Words.hex(address.value())));
      blocks.add(
          new Block.Verdict(
              known ? Block.Tone.BAD : Block.Tone.UNSURE,
              Words.label(address.addressClass()),
              address.reason()));
      blocks.add(new Block.Bytes(address.value(), Long.BYTES));
      Integer bit = address.flippedBit();
      if (bit != null) {
        blocks.add(
            new Block.Paragraph(
                "With bit "
                    + bit
                    + " flipped it would be the ordinary address "
                    + Words.hex(address.value() ^ 1L << bit)
                    + "."));
      }
    }
    return new Document("Addresses", blocks);
  }

  @Override
  public void writeJson(JsonGenerator json) {
    Json.objects(
        json,
        "addresses",
        addresses,
        address -> {
          Json.address(json, "address", address.value());
          json.writeStringProperty("class", Words.label(address.addressClass()));
          json.writeStringProperty("text", address.text());
          json.writeStringProperty("poison", address.poison());
          Json.number(json, "flippedBit", address.flippedBit());
          json.writeStringProperty("reason", address.reason());
        });
  }
}
