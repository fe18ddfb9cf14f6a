package dev.mom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.mom.cli.lsp.Server;
import java.io.ByteArrayOutputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The protocol on the wire. src/test/editor.lua has a real editor at the other end. */
class LanguageServerTest {
  private static final String DOCUMENT = "textDocument: {uri: 'untitled:a'}";
  private static final String START = "id: 0, method: 'initialize', params: {capabilities: {}}";

  private static Outcome serve(String... messages) {
    return Outcome.withInput(framed(messages), "lsp");
  }

  private static byte[] framed(String... messages) {
    StringBuilder input = new StringBuilder();
    for (String message : messages) {
      String json = JsonParser.parseString("{jsonrpc: '2.0', " + message + "}").toString();
      int bytes = json.getBytes(StandardCharsets.UTF_8).length;
      input.append("Content-Length: ").append(bytes).append("\r\n\r\n").append(json);
    }
    return input.toString().getBytes(StandardCharsets.UTF_8);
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
  void countsAByteOrderMarkAsTheEditorDoes() {
    String format = "id: 'format', method: 'textDocument/formatting', params: {" + DOCUMENT + "}";
    String insert =
        "method: 'textDocument/didChange', params: {textDocument: {uri: 'untitled:a', version: 2},"
            + " contentChanges: [{text: 'x', range: {start: {line: 0, character: 6},"
            + " end: {line: 0, character: 6}}}]}";
    Outcome outcome = serve(START, open("\uFEFFpi+pi"), ask("hover", 0, 4), format, insert);
    assertThat(result(outcome, "hover").getAsJsonObject().get("range")).isEqualTo(columns(4, 6));
    JsonObject edit = result(outcome, "format").getAsJsonArray().get(0).getAsJsonObject();
    assertThat(edit.get("range")).isEqualTo(columns(1, 6));
    assertThat(edit.get("newText").getAsString()).isEqualTo("pi + pi\n");
    assertThat(messages(outcome).get(messages(outcome).size() - 1).toString())
        .contains("unknown name `pix`", columns(4, 7).toString());
    assertThat(result(serve(START, open("\uFEFFpi\n"), format), "format").getAsJsonArray())
        .isEmpty();
  }

  private static JsonElement columns(int from, int to) {
    return JsonParser.parseString(
        "{start: {line: 0, character: %d}, end: {line: 0, character: %d}}".formatted(from, to));
  }

  @ParameterizedTest
  @ValueSource(strings = {"textDocument/documentHighlight", "textDocument/nothing", "$/nothing"})
  void aRequestThatIsNotOfferedIsNotFound(String method) {
    String request = ask("hover", 0, 0).replace("textDocument/hover", method);
    Outcome outcome = serve(START, request);
    assertThat(messages(outcome).get(1).toString())
        .contains("\"code\":-32601")
        .doesNotContain("data");
    assertThat(outcome.err()).doesNotContain("Exception");
  }

  @ParameterizedTest
  @ValueSource(strings = {"f(1, 2, ", "f(other: "})
  void marksNoParameterWhereNoneFits(String call) {
    Outcome outcome =
        serve(START, open("fn f(a, b) = 1\n" + call), ask("signatureHelp", 1, call.length()));
    assertThat(result(outcome, "signatureHelp").toString())
        .contains("f(a, b)", "\"parameters\":[]")
        .doesNotContain("\"activeParameter\":0", "\"activeParameter\":2");
  }

  @Test
  @Timeout(60)
  void checksAgainWhenAnImportedFileChanges(@TempDir Path folder) throws Exception {
    Path imported = Files.writeString(folder.resolve("b.mom"), "let old = 1");
    String uri = folder.resolve("a.mom").toUri().toString();
    PipedOutputStream editor = new PipedOutputStream();
    PipedInputStream in = new PipedInputStream(editor);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    CompletableFuture<Boolean> served =
        CompletableFuture.supplyAsync(() -> Server.serve(in, out, "1"));
    editor.write(framed(START, open("import \"b.mom\"; fresh").replace("untitled:a", uri)));
    editor.flush();
    while (!out.toString(StandardCharsets.UTF_8).contains("unknown name `fresh`")) {
      Thread.sleep(10);
    }
    Files.writeString(imported, "let fresh = 1");
    editor.write(
        framed(
            "method: 'workspace/didChangeWatchedFiles', params: {changes: [{uri: '%s', type: 2}]}"
                .formatted(imported.toUri())));
    editor.close();
    served.join();
    assertThat(out.toString(StandardCharsets.UTF_8)).contains("\"diagnostics\":[]");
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
