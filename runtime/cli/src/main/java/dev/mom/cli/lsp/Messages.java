package dev.mom.cli.lsp;

import dev.mom.Declaration;
import dev.mom.cli.manual.MarkdownManual;
import dev.mom.cli.manual.TerminalManual;
import dev.mom.tools.Caret;
import dev.mom.tools.Draft;
import dev.mom.tools.Topic;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.ParameterInformation;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.SignatureHelp;
import org.eclipse.lsp4j.SignatureInformation;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.jsonrpc.messages.Tuple;

/** Converts the results of {@code dev.mom.tools} to the protocol's types. */
final class Messages {
  private Messages() {}

  static int offset(Draft draft, Position position) {
    return draft.offset(new Draft.Position(position.getLine(), position.getCharacter()));
  }

  static Range range(Draft.Range range) {
    return new Range(position(range.start()), position(range.end()));
  }

  private static Position position(Draft.Position position) {
    return new Position(position.line(), position.character());
  }

  static Diagnostic diagnostic(Draft.Finding finding, Draft draft) {
    StringBuilder text = new StringBuilder();
    finding
        .diagnostic()
        .place()
        .filter(place -> !place.source().equals(draft.name()))
        .ifPresent(place -> text.append("in ").append(place).append(": "));
    text.append(finding.diagnostic().message());
    finding.diagnostic().hints().forEach(hint -> text.append("\nhint: ").append(hint));
    return new Diagnostic(range(finding.range()), text.toString(), DiagnosticSeverity.Error, "mom");
  }

  static Hover hover(Topic topic, Draft.Range word, boolean markdown) {
    MarkupContent content =
        markdown
            ? new MarkupContent(MarkupKind.MARKDOWN, MarkdownManual.topic(topic))
            : new MarkupContent(MarkupKind.PLAINTEXT, TerminalManual.topics(List.of(topic)));
    return new Hover(content, range(word));
  }

  private static Either<String, MarkupContent> doc(Declaration declared, boolean markdown) {
    return markdown
        ? Either.forRight(new MarkupContent(MarkupKind.MARKDOWN, MarkdownManual.doc(declared)))
        : Either.forLeft(declared.doc());
  }

  static List<CompletionItem> items(List<Topic> topics, boolean markdown) {
    List<CompletionItem> items = new ArrayList<>();
    for (Topic topic : topics) {
      Declaration declared = topic.declaration();
      CompletionItem item = new CompletionItem(topic.name());
      item.setKind(kind(declared.category()));
      item.setDetail(declared.head());
      item.setSortText(String.format(Locale.ROOT, "%06d", items.size()));
      if (!declared.doc().isEmpty()) {
        item.setDocumentation(doc(declared, markdown));
      }
      if (item.getKind() == CompletionItemKind.Property) {
        item.setInsertText(topic.name() + ": ");
      }
      items.add(item);
    }
    return items;
  }

  private static CompletionItemKind kind(String category) {
    return switch (category) {
      case "function", "method", "tuning" -> CompletionItemKind.Function;
      case "field" -> CompletionItemKind.Field;
      case "parameter" -> CompletionItemKind.Property;
      case "constant" -> CompletionItemKind.Constant;
      case "keyword" -> CompletionItemKind.Keyword;
      default -> CompletionItemKind.Variable;
    };
  }

  static SignatureHelp signature(Caret.Call call, EditorCapabilities editor) {
    Declaration declared = call.function().declaration();
    String head = declared.head();
    List<ParameterInformation> parameters = new ArrayList<>();
    int from = head.indexOf('(');
    for (Declaration.Parameter parameter : declared.parameters()) {
      int start = head.indexOf(parameter.name(), from);
      ParameterInformation information = new ParameterInformation();
      if (editor.labelsByOffsets()) {
        // An editor that searches for a name such as `a` may mark the wrong place.
        information.setLabel(Tuple.two(start, start + parameter.name().length()));
      } else {
        information.setLabel(parameter.name());
      }
      information.setDocumentation(parameter.doc());
      parameters.add(information);
      int fallback = head.indexOf(parameter.defaultText(), start + parameter.name().length());
      from = head.indexOf(", ", fallback + parameter.defaultText().length());
    }
    SignatureInformation signature = new SignatureInformation(head);
    signature.setDocumentation(doc(declared, editor.markdownSignatures()));
    // The protocol reads a missing or outlying position as 0. To mark none, list none.
    boolean isAtParameter = call.active() >= 0 && call.active() < parameters.size();
    signature.setParameters(isAtParameter ? parameters : List.of());
    return new SignatureHelp(List.of(signature), 0, isAtParameter ? call.active() : null);
  }
}
