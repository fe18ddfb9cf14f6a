package dev.mom.cli.lsp;

import dev.mom.Mom;
import dev.mom.MomException;
import dev.mom.tools.Draft;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.services.LanguageClient;
import org.jspecify.annotations.Nullable;

/** The texts that an editor has open. One thread checks them, and skips outdated versions. */
final class Documents {
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  /** The text as the editor has it, and its draft. */
  private record Version(String text, Draft draft, @Nullable Integer number) {}

  private final Mom mom;
  private final Map<String, Version> open = new ConcurrentHashMap<>();
  private final Executor checker = Executors.newSingleThreadExecutor(Documents::daemon);
  private volatile @Nullable LanguageClient client;

  Documents(Mom mom) {
    this.mom = mom;
  }

  static Thread daemon(Runnable task) {
    Thread thread = new Thread(task, "mom-lsp");
    thread.setDaemon(true);
    return thread;
  }

  void connect(LanguageClient editor) {
    client = editor;
  }

  @Nullable Draft draft(String uri) {
    Version version = open.get(uri);
    return version == null ? null : version.draft();
  }

  void put(String uri, String text, @Nullable Integer number) {
    Version version = new Version(text, draft(text, file(uri)), number);
    open.put(uri, version);
    check(uri, version);
  }

  /** An editor that sends a byte-order mark counts it as a column, so a space takes its place. */
  private Draft draft(String text, @Nullable Path file) {
    return Draft.of(mom, text.startsWith(BYTE_ORDER_MARK) ? " " + text.substring(1) : text, file);
  }

  /** The edit that formats a text, if it needs one. A byte-order mark stays. */
  List<TextEdit> formatting(String uri) {
    Version version = open.get(uri);
    if (version == null) {
      return List.of();
    }
    int start = version.text().startsWith(BYTE_ORDER_MARK) ? 1 : 0;
    try {
      String formatted = version.draft().formatted();
      Draft.Range whole = version.draft().range(start, version.text().length());
      return formatted.equals(version.text().substring(start))
          ? List.of()
          : List.of(new TextEdit(Messages.range(whole), formatted));
    } catch (MomException syntaxErrors) {
      return List.of();
    }
  }

  void change(String uri, List<TextDocumentContentChangeEvent> changes, @Nullable Integer number) {
    Version before = open.get(uri);
    if (before == null) {
      return;
    }
    String text = before.text();
    for (TextDocumentContentChangeEvent change : changes) {
      if (change.getRange() == null) {
        text = change.getText();
      } else {
        Draft draft = draft(text, null);
        int start = Messages.offset(draft, change.getRange().getStart());
        int end = Math.max(start, Messages.offset(draft, change.getRange().getEnd()));
        text = text.substring(0, start) + change.getText() + text.substring(end);
      }
    }
    put(uri, text, number);
  }

  void close(String uri) {
    open.remove(uri);
    checker.execute(() -> publish(uri, List.of(), null));
  }

  void checkAll() {
    open.forEach(this::check);
  }

  void finishChecks() {
    CompletableFuture.runAsync(() -> {}, checker).join();
  }

  private void check(String uri, Version version) {
    checker.execute(
        () -> {
          if (version.equals(open.get(uri))) {
            publish(uri, diagnostics(version.draft()), version.number());
          }
        });
  }

  private static List<Diagnostic> diagnostics(Draft draft) {
    try {
      return draft.check().stream().map(each -> Messages.diagnostic(each, draft)).toList();
    } catch (MomException pastLimit) {
      Draft.Finding whole = new Draft.Finding(pastLimit.diagnostics().get(0), draft.range(0, 0));
      return List.of(Messages.diagnostic(whole, draft));
    }
  }

  private void publish(String uri, List<Diagnostic> diagnostics, @Nullable Integer number) {
    Objects.requireNonNull(client)
        .publishDiagnostics(new PublishDiagnosticsParams(uri, diagnostics, number));
  }

  /** Null for a text that is no local file, such as a new one. */
  private static @Nullable Path file(String uri) {
    try {
      return uri.startsWith("file:") ? Path.of(URI.create(uri)) : null;
    } catch (IllegalArgumentException notLocal) {
      return null;
    }
  }
}
