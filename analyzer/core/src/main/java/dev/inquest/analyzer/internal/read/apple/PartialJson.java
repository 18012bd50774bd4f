package dev.inquest.analyzer.internal.read.apple;

import dev.inquest.analyzer.internal.read.scan.Scan;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Reads as much of a JSON object as there is, since a report may be cut anywhere. */
final class PartialJson {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  private PartialJson() {}

  static JsonNode read(String text) {
    ObjectNode root = NODES.objectNode();
    // A number that the text ends in may have lost digits.
    int end = text.length();
    while (end > 0 && Scan.isDigit(text.charAt(end - 1))) {
      end--;
    }
    try (JsonParser parser =
        new JsonFactory().createParser(ObjectReadContext.empty(), text.substring(0, end))) {
      parser.nextToken();
      fill(root, parser);
      return root;
    } catch (JacksonException cut) {
      return root;
    }
  }

  /** A child joins its parent before it is filled, so that a cut inside it loses only the rest. */
  private static void fill(JsonNode container, JsonParser parser) {
    for (JsonToken token = parser.nextToken();
        token != null && !token.isStructEnd();
        token = parser.nextToken()) {
      if (token == JsonToken.PROPERTY_NAME) {
        continue;
      }
      JsonNode child =
          switch (token) {
            case START_OBJECT -> NODES.objectNode();
            case START_ARRAY -> NODES.arrayNode();
            case VALUE_NUMBER_INT -> NODES.numberNode(parser.getBigIntegerValue().longValue());
            default -> NODES.stringNode(parser.getString());
          };
      if (container instanceof ObjectNode object) {
        object.set(parser.currentName(), child);
      } else {
        ((ArrayNode) container).add(child);
      }
      if (token.isStructStart()) {
        fill(child, parser);
      }
    }
  }
}
