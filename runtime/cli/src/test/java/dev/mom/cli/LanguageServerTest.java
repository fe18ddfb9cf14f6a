package dev.mom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The protocol on the wire. src/test/editor.lua has a real editor at the other end. */
class LanguageServerTest {
  private static final String DOCUMENT = "textDocument: {uri: 'untitled:a'}";
  private static final String START = "id: 0, method: 'initialize', params: {capabilities: {}}";

  private static Outcome serve(String... messages) {
    StringBuilder input = new StringBuilder();
    for (String message : messages) {
      String json = JsonParser.parseString("{jsonrpc: '2.0', " + message + "}").toString();
      int bytes = json.getBytes(StandardCharsets.UTF_8).length;
      input.append("Content-Length: ").append(bytes).append("\r\n\r\n").append(json);
    }
    return Outcome.withInput(input.toString().getBytes(StandardCharsets.UTF_8), "lsp");
  }

  private static String open(String text) {
    return "method: 'textDocument/didOpen', params: {textDocument:"
        + (" {uri: 'untitled:a', languageId: 'mom', version: 1, text: '" + text + "'}}");
  }

  private static String ask(String method, int line, int character) {
    return "id: '%s', method: 'textDocument/%1$s', params: {%s, position: {line: %d, character: %d}}"
        .formatted(method, DOCUMENT, line, character);
  }

  private static List<JsonObject> messages(Outcome outcome) {
    return Arrays.stream(outcome.out().split("Content-Length: \\d+\r\n\r\n"))
        .skip(1)
        .map(text -> JsonParser.parseString(text).getAsJsonObject())
        .toList();
  }

  private static JsonElement result(Outcome outcome, String id) {
    return messages(outcome).stream()
        .filter(message -> message.has("id") && message.get("id").getAsString().equals(id))
        .findFirst()
        .orElseThrow()
        .get("result");
  }

  @Test
  void countsUtf16UnitsInEditsAndDiagnostics() {
    Outcome outcome =
        serve(
            START,
            open("1\r\n\"😀\" + pi"),
            "method: 'textDocument/didChange', params: {textDocument: {uri: 'untitled:a', version:"
                + " 2}, contentChanges: [{text: 'ony', range: {start: {line: 1, character: 8},"
                + " end: {line: 1, character: 99}}}]}");
    List<JsonObject> messages = messages(outcome);
    JsonObject last = messages.get(messages.size() - 1).getAsJsonObject("params");
    JsonObject fault = last.getAsJsonArray("diagnostics").get(0).getAsJsonObject();
    assertThat(last.get("version").getAsInt()).isEqualTo(2);
    assertThat(fault.get("message").getAsString()).startsWith("unknown name `pony`");
    assertThat(fault.get("range"))
        .isEqualTo(
            JsonParser.parseString(
                "{start: {line: 1, character: 7}, end: {line: 1, character: 11}}"));
  }

  @Test
  void marksParametersByTheirOffsetsAndDoesNotFormatABrokenText() {
    Outcome outcome =
        serve(
            "id: 0, method: 'initialize', params: {capabilities: {textDocument: {signatureHelp:"
                + " {signatureInformation: {parameterInformation: {labelOffsetSupport: true}}}}}}",
            open("fn a(aa = [1, 2], a = 1) = 1\na(1, "),
            ask("signatureHelp", 1, 5),
            ask("hover", 99, 99),
            "id: 'format', method: 'textDocument/formatting', params: {" + DOCUMENT + "}");
    assertThat(result(outcome, "signatureHelp").toString())
        .contains("\"label\":[2,4]", "\"label\":[15,16]", "\"activeParameter\":1");
    assertThat(result(outcome, "hover").isJsonNull()).isTrue();
    assertThat(result(outcome, "format").getAsJsonArray()).isEmpty();
  }

  @Test
  void namesParametersForAnEditorThatTakesNoOffsets() {
    Outcome outcome = serve(START, open("fn a(step) = 1\na("), ask("signatureHelp", 1, 2));
    assertThat(result(outcome, "signatureHelp").toString()).contains("\"label\":\"step\"");
  }

  @Test
  void sendsMarkdownOnlyWhereTheEditorOffersIt() {
    String text = open("## Twice *x*.\nfn twice(x) = 2 * x\ntwice(");
    String[] questions = {ask("hover", 2, 1), ask("completion", 2, 4), ask("signatureHelp", 2, 6)};
    Outcome plain = serve(START, text, questions[0], questions[1], questions[2]);
    Outcome mixed =
        serve(
            "id: 0, method: 'initialize', params: {capabilities: {textDocument: {hover:"
                + " {contentFormat: ['markdown']}, completion: {completionItem:"
                + " {documentationFormat: ['markdown']}}}}}",
            text,
            questions[0],
            questions[1],
            questions[2]);
    for (String id : List.of("hover", "completion", "signatureHelp")) {
      assertThat(result(plain, id).toString()).contains("Twice *x*.").doesNotContain("markdown");
      assertThat(result(mixed, id).toString().contains("\"kind\":\"markdown\""))
          .isEqualTo(!id.equals("signatureHelp"));
    }
  }

  @Test
  void beforeInitializeRequestsAreRefusedAndTextsDropped() {
    Outcome outcome = serve(open("pi + oops"), ask("completion", 0, 1), START, ask("hover", 0, 1));
    assertThat(messages(outcome).get(0).toString()).contains("\"code\":-32002");
    assertThat(result(outcome, "hover").isJsonNull()).isTrue();
    assertThat(outcome.out()).doesNotContain("oops");
    assertThat(outcome.err()).isEmpty();
  }

  @Test
  void aRequestAfterShutdownIsInvalid() {
    Outcome outcome = serve(START, open("pi"), "id: 1, method: 'shutdown'", ask("hover", 0, 1));
    assertThat(outcome.out()).contains("\"code\":-32600");
    assertThat(outcome.err()).isEmpty();
  }

  @Test
  void endsWithTheStatusThatTheProtocolAsksFor() {
    assertThat(serve(START, "id: 1, method: 'shutdown'", "method: 'exit'").status()).isZero();
    assertThat(serve("method: 'exit'").status()).isEqualTo(1);
  }
}
