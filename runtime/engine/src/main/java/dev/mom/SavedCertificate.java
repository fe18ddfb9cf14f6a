package dev.mom;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.mom.certificate.check.CertificateFile;
import dev.mom.certificate.check.guarantee.GuaranteeFile;
import dev.mom.certificate.exact.FunctionClass;
import dev.mom.engine.compiler.Compiler;
import dev.mom.engine.library.guarantee.FunctionClasses;
import dev.mom.engine.value.Context;
import dev.mom.work.Refusal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads a certificate's JSON, and hands it to the exact checker. */
final class SavedCertificate {
  /** Far deeper than a certificate nests. It bounds the recursion in {@link #value}. */
  private static final int MAX_DEPTH = 16;

  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .streamReadConstraints(StreamReadConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
          .build();

  private SavedCertificate() {}

  static String verify(Path file, Context context) {
    String text = Compiler.read(file, file.toString()).text();
    try {
      Object json = parse(text);
      Predicate<FunctionClass> isInLibrary =
          members -> FunctionClasses.isInLibrary(members, context);
      return GuaranteeFile.describes(json)
          ? GuaranteeFile.verify(json, isInLibrary, context)
          : CertificateFile.verify(json, isInLibrary, context);
    } catch (Refusal refusal) {
      throw new Refusal(file + " does not verify: " + refusal.getMessage());
    }
  }

  private static @Nullable Object parse(String text) {
    try (JsonParser parser = FACTORY.createParser(text)) {
      parser.nextToken();
      Object json = value(parser);
      if (parser.nextToken() != null) {
        throw new JsonParseException(parser, "more than one value");
      }
      return json;
    } catch (StreamConstraintsException e) {
      throw new Refusal("its JSON is nested too deeply, or has too long a number or name");
    } catch (JsonProcessingException e) {
      JsonLocation place = e.getLocation();
      throw new Refusal(
          "it is not valid JSON, or repeats a key, at line "
              + place.getLineNr()
              + ", column "
              + place.getColumnNr());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static @Nullable Object value(JsonParser parser) throws IOException {
    JsonToken token = parser.currentToken();
    if (token == JsonToken.START_OBJECT) {
      Map<String, @Nullable Object> fields = new LinkedHashMap<>();
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        parser.nextToken();
        fields.put(key, value(parser));
      }
      return fields;
    } else if (token == JsonToken.START_ARRAY) {
      List<@Nullable Object> items = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(value(parser));
      }
      return items;
    } else if (token == null || token == JsonToken.VALUE_NULL) {
      return null;
    } else if (token.isBoolean()) {
      return parser.getBooleanValue();
    }
    return token.isNumeric() ? (Object) parser.getDoubleValue() : parser.getText();
  }
}
