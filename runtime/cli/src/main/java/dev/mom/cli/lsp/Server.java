package dev.mom.cli.lsp;

import dev.mom.Mom;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.eclipse.lsp4j.CompletionOptions;
import org.eclipse.lsp4j.DidChangeConfigurationParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.PositionEncodingKind;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.ServerInfo;
import org.eclipse.lsp4j.SetTraceParams;
import org.eclipse.lsp4j.SignatureHelpOptions;
import org.eclipse.lsp4j.TextDocumentSyncKind;
import org.eclipse.lsp4j.TextDocumentSyncOptions;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.Message;
import org.eclipse.lsp4j.jsonrpc.messages.RequestMessage;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.launch.LSPLauncher;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.eclipse.lsp4j.services.WorkspaceService;

/** Starts the language server, tells the editor what it offers, and shuts it down. */
public final class Server implements LanguageServer {
  private final String version;
  private final Documents documents;
  private final TextService texts;

  /** Completes with whether the end was orderly. */
  private final CompletableFuture<Boolean> ended = new CompletableFuture<>();

  private Server(Mom mom, String version) {
    this.version = version;
    this.documents = new Documents(mom);
    this.texts = new TextService(documents);
  }

  /** Serves until the editor leaves. False means that it sent `exit` without `shutdown`. */
  public static boolean serve(InputStream in, OutputStream out, String version) {
    ExecutorService reader = Executors.newSingleThreadExecutor(Documents::daemon);
    try (Mom mom = Mom.builder().trusted().build()) {
      Server server = new Server(mom, version);
      Launcher<LanguageClient> launcher =
          new LSPLauncher.Builder<LanguageClient>()
              .setLocalService(server)
              .setRemoteInterface(LanguageClient.class)
              .setInput(in)
              .setOutput(out)
              .setExecutorService(reader)
              .wrapMessages(next -> message -> next.consume(withoutDollar(message)))
              .setExceptionHandler(Server::responseTo)
              .create();
      server.documents.connect(launcher.getRemoteProxy());
      Future<Void> unused = launcher.startListening();
      // The executor has one thread, so this runs once the input has ended.
      reader.execute(() -> server.ended.complete(true));
      boolean orderly = server.ended.join();
      server.documents.finishChecks();
      return orderly;
    } finally {
      reader.shutdown();
    }
  }

  /**
   * LSP4J answers an unknown {@code $/} request with null, where the protocol asks for an error.
   */
  private static Message withoutDollar(Message message) {
    if (message instanceof RequestMessage request && request.getMethod().startsWith("$/")) {
      request.setMethod(request.getMethod().substring(1));
    }
    return message;
  }

  /**
   * The error for a request that failed, with no stack trace. LSP4J throws {@link
   * UnsupportedOperationException} for each of the protocol's requests that a server leaves out.
   */
  private static ResponseError responseTo(Throwable failure) {
    Throwable cause = failure;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    if (cause instanceof ResponseErrorException refusal) {
      return refusal.getResponseError();
    }
    return cause instanceof UnsupportedOperationException
        ? new ResponseError(
            ResponseErrorCode.MethodNotFound, "Mom does not offer this request", null)
        : new ResponseError(
            ResponseErrorCode.InternalError, String.valueOf(cause.getMessage()), null);
  }

  @Override
  public CompletableFuture<InitializeResult> initialize(InitializeParams params) {
    texts.editor = EditorCapabilities.of(params);
    TextDocumentSyncOptions sync = new TextDocumentSyncOptions();
    sync.setOpenClose(true);
    sync.setChange(TextDocumentSyncKind.Incremental);
    sync.setSave(true);
    ServerCapabilities offers = new ServerCapabilities();
    offers.setPositionEncoding(PositionEncodingKind.UTF16);
    offers.setTextDocumentSync(sync);
    offers.setHoverProvider(true);
    offers.setCompletionProvider(new CompletionOptions(false, List.of(".")));
    offers.setSignatureHelpProvider(new SignatureHelpOptions(List.of("(", ",", ":")));
    offers.setDefinitionProvider(true);
    offers.setDocumentFormattingProvider(true);
    return CompletableFuture.completedFuture(
        new InitializeResult(offers, new ServerInfo("mom", version)));
  }

  @Override
  public CompletableFuture<Object> shutdown() {
    texts.requireServing();
    texts.shutDown = true;
    documents.finishChecks();
    return CompletableFuture.completedFuture(null);
  }

  @Override
  public void exit() {
    ended.complete(texts.shutDown);
  }

  @Override
  public void setTrace(SetTraceParams params) {}

  @Override
  public TextDocumentService getTextDocumentService() {
    return texts;
  }

  @Override
  public WorkspaceService getWorkspaceService() {
    return new Workspace();
  }

  /** The server has no settings, and a changed file may be one that is imported. */
  public final class Workspace implements WorkspaceService {
    @Override
    public void didChangeConfiguration(DidChangeConfigurationParams params) {}

    @Override
    public void didChangeWatchedFiles(DidChangeWatchedFilesParams params) {
      documents.checkAll();
    }
  }
}
