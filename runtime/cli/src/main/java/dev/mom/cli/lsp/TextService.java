package dev.mom.cli.lsp;

import dev.mom.tools.Caret;
import dev.mom.tools.Draft;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionList;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.DocumentFormattingParams;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.LocationLink;
import org.eclipse.lsp4j.SignatureHelp;
import org.eclipse.lsp4j.SignatureHelpParams;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.TextDocumentPositionParams;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.jspecify.annotations.Nullable;

/** Answers an editor's questions about its texts, each from the text as it then stands. */
public final class TextService implements TextDocumentService {
  private final Documents documents;

  /** Null until `initialize`. Before that, the protocol has requests refused and texts dropped. */
  volatile @Nullable EditorCapabilities editor;

  volatile boolean shutDown;

  TextService(Documents documents) {
    this.documents = documents;
  }

  @Override
  public void didOpen(DidOpenTextDocumentParams params) {
    TextDocumentItem item = params.getTextDocument();
    if (editor != null) {
      documents.put(item.getUri(), item.getText(), item.getVersion());
    }
  }

  @Override
  public void didChange(DidChangeTextDocumentParams params) {
    documents.change(
        params.getTextDocument().getUri(),
        params.getContentChanges(),
        params.getTextDocument().getVersion());
  }

  @Override
  public void didClose(DidCloseTextDocumentParams params) {
    documents.close(params.getTextDocument().getUri());
  }

  /** Other texts may import the one that was saved. */
  @Override
  public void didSave(DidSaveTextDocumentParams params) {
    documents.checkAll();
  }

  /** Refuses a request that comes before `initialize` or after `shutdown`. */
  EditorCapabilities requireServing() {
    EditorCapabilities known = editor;
    if (known == null) {
      throw refusal(ResponseErrorCode.ServerNotInitialized, "`initialize` must come first");
    }
    if (shutDown) {
      throw refusal(ResponseErrorCode.InvalidRequest, "the server has shut down");
    }
    return known;
  }

  private static ResponseErrorException refusal(ResponseErrorCode code, String message) {
    return new ResponseErrorException(new ResponseError(code, message, null));
  }

  private @Nullable Draft askedAbout(TextDocumentIdentifier document) {
    requireServing();
    return documents.draft(document.getUri());
  }

  /** Where there is no result, the protocol expects null. */
  private <T> CompletableFuture<T> answer(
      TextDocumentPositionParams place, BiFunction<Draft, Caret, Optional<T>> question) {
    Optional<T> answer =
        Optional.ofNullable(askedAbout(place.getTextDocument()))
            .flatMap(
                draft ->
                    question.apply(
                        draft, draft.caret(Messages.offset(draft, place.getPosition()))));
    return CompletableFuture.completedFuture(answer.orElse(null));
  }

  @Override
  public CompletableFuture<Hover> hover(HoverParams params) {
    boolean markdown = requireServing().markdownHovers();
    return answer(
        params,
        (draft, caret) ->
            caret
                .topic()
                .map(
                    topic ->
                        Messages.hover(
                            topic, draft.range(caret.wordStart(), caret.wordEnd()), markdown)));
  }

  @Override
  public CompletableFuture<Either<List<CompletionItem>, CompletionList>> completion(
      CompletionParams params) {
    boolean markdown = requireServing().markdownCompletions();
    return answer(
        params,
        (draft, caret) ->
            Optional.of(Either.forLeft(Messages.items(caret.completions(), markdown))));
  }

  @Override
  public CompletableFuture<SignatureHelp> signatureHelp(SignatureHelpParams params) {
    EditorCapabilities asker = requireServing();
    return answer(
        params, (draft, caret) -> caret.call().map(call -> Messages.signature(call, asker)));
  }

  @Override
  public CompletableFuture<Either<List<? extends Location>, List<? extends LocationLink>>>
      definition(DefinitionParams params) {
    String own = params.getTextDocument().getUri();
    return answer(
        params,
        (draft, caret) ->
            caret.definition().map(place -> Either.forLeft(List.of(location(place, draft, own)))));
  }

  private static Location location(Draft.Range place, Draft draft, String own) {
    String uri =
        place.source().equals(draft.name())
            ? own
            : Path.of(place.source()).toAbsolutePath().normalize().toUri().toString();
    return new Location(uri, Messages.range(place));
  }

  @Override
  public CompletableFuture<List<? extends TextEdit>> formatting(DocumentFormattingParams params) {
    requireServing();
    return CompletableFuture.completedFuture(
        documents.formatting(params.getTextDocument().getUri()));
  }
}
