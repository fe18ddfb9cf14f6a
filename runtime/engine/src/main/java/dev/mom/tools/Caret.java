package dev.mom.tools;

import dev.mom.Declaration;
import dev.mom.Internals;
import dev.mom.engine.compiler.ScriptIndex;
import dev.mom.syntax.Expr;
import dev.mom.syntax.parser.Cursor;
import dev.mom.syntax.parser.Parser;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Editor help at one place in a draft: completions, docs, definitions and signatures. */
public final class Caret {
  /**
   * The function whose arguments are being written.
   *
   * @param active the position of the parameter that is being given, or -1
   */
  public record Call(Topic function, int active) {}

  private static final List<String> FROM_THE_PROBLEM = List.of("mu", "L", "kappa");

  private final Draft draft;
  private final Cursor cursor;

  Caret(Draft draft, int offset) {
    this.draft = draft;
    this.cursor = Internals.parser(draft.mom).cursor(draft.text(), offset);
  }

  /** Where the word at the caret starts. A completion replaces the text from here to the caret. */
  public int wordStart() {
    return cursor.start();
  }

  public int wordEnd() {
    return cursor.end();
  }

  /**
   * Every completion at the caret, likeliest first, not filtered by the letters typed so far. A
   * topic of the category "parameter" is an argument's name, and one of "keyword" is a word of the
   * language.
   */
  public List<Topic> completions() {
    if (!cursor.takesName()) {
      return List.of();
    }
    SymbolAtCaret symbol = symbol();
    if (cursor.followsDot()) {
      return symbol.fields();
    }
    List<Topic> topics = new ArrayList<>();
    Cursor.Call call = cursor.call();
    if (call != null && call.atArgument()) {
      Object callee = callee(call);
      topics.addAll(Origins.labels(callee));
      List<String> given = new ArrayList<>(call.labels());
      for (int i = 0; i < call.position() - call.labels().size(); i++) {
        given.add(positional(Origins.callable(callee), i));
      }
      topics.removeIf(label -> given.contains(label.name()));
      if (symbol.isLabel() || !call.labels().isEmpty()) {
        return topics;
      }
    }
    topics.addAll(symbol.visible());
    for (String keyword : Parser.KEYWORDS) {
      topics.add(Topics.plain(keyword, "keyword", keyword, ""));
    }
    return topics;
  }

  /** What the word at the caret stands for. */
  public Optional<Topic> topic() {
    return isOnName() ? Optional.ofNullable(symbol().topic()) : Optional.empty();
  }

  /** Where a script declares the word at the caret. */
  public Optional<Draft.Range> definition() {
    return isOnName()
        ? Optional.ofNullable(symbol().definition()).map(Draft.Range::of)
        : Optional.empty();
  }

  public Optional<Call> call() {
    Cursor.Call call = cursor.call();
    Topic function = call == null ? null : Origins.callable(callee(call));
    if (call == null || function == null) {
      return Optional.empty();
    }
    String name = call.labels().isEmpty() ? positional(function, call.position()) : call.label();
    List<String> names =
        function.declaration().parameters().stream().map(Declaration.Parameter::name).toList();
    return Optional.of(new Call(function, name == null ? -1 : names.indexOf(name)));
  }

  /** The name of the parameter that an argument fills by its position, or else empty. */
  private static String positional(@Nullable Topic function, int position) {
    if (function == null) {
      return "";
    }
    boolean isTuning = function.declaration().category().equals("tuning");
    int left = position;
    for (Declaration.Parameter parameter : function.declaration().parameters()) {
      if (!(isTuning && FROM_THE_PROBLEM.contains(parameter.name()))
          && (parameter.repeats() || left-- == 0)) {
        return parameter.name();
      }
    }
    return "";
  }

  private boolean isOnName() {
    return cursor.takesName() && cursor.start() < cursor.end();
  }

  private SymbolAtCaret symbol() {
    SymbolAtCaret symbol = null;
    for (String repair : cursor.repairs()) {
      if (symbol == null || symbol.isEmpty()) {
        symbol = new SymbolAtCaret(draft.index(repair, cursor.start()));
      }
    }
    return Objects.requireNonNull(symbol);
  }

  private @Nullable Object callee(Cursor.Call call) {
    for (String repair : cursor.repairs()) {
      ScriptIndex index = draft.index(repair, -1);
      for (Expr link : index.links) {
        if (link instanceof Expr.Call found
            && found.span().source().equals(index.source())
            && found.callee().span().end() == call.calleeEnd()) {
          return new Origins(index, true).origin(found.callee());
        }
      }
    }
    return null;
  }
}
