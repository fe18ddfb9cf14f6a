package dev.mom.cli.lsp;

import java.util.List;
import java.util.Optional;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.SignatureInformationCapabilities;
import org.eclipse.lsp4j.TextDocumentClientCapabilities;

/** The features that an editor supports. Docs are plain text unless it offers Markdown. */
record EditorCapabilities(
    boolean markdownHovers,
    boolean markdownCompletions,
    boolean markdownSignatures,
    boolean labelsByOffsets) {

  static EditorCapabilities of(InitializeParams params) {
    Optional<TextDocumentClientCapabilities> text =
        Optional.ofNullable(params.getCapabilities()).map(editor -> editor.getTextDocument());
    Optional<SignatureInformationCapabilities> signatures =
        text.map(all -> all.getSignatureHelp()).map(help -> help.getSignatureInformation());
    return new EditorCapabilities(
        hasMarkdown(text.map(all -> all.getHover()).map(hover -> hover.getContentFormat())),
        hasMarkdown(
            text.map(all -> all.getCompletion())
                .map(completion -> completion.getCompletionItem())
                .map(item -> item.getDocumentationFormat())),
        hasMarkdown(signatures.map(signature -> signature.getDocumentationFormat())),
        signatures
            .map(signature -> signature.getParameterInformation())
            .map(parameter -> parameter.getLabelOffsetSupport())
            .orElse(false));
  }

  private static boolean hasMarkdown(Optional<List<String>> formats) {
    return formats.orElse(List.of()).contains(MarkupKind.MARKDOWN);
  }
}
