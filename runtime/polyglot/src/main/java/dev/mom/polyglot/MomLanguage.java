package dev.mom.polyglot;

import com.oracle.truffle.api.CallTarget;
import com.oracle.truffle.api.Option;
import com.oracle.truffle.api.TruffleLanguage;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.ProvidedTags;
import com.oracle.truffle.api.instrumentation.StandardTags;
import com.oracle.truffle.api.nodes.RootNode;
import com.oracle.truffle.api.source.Source;
import org.graalvm.options.OptionCategory;
import org.graalvm.options.OptionDescriptors;
import org.graalvm.options.OptionKey;
import org.graalvm.options.OptionStability;

/**
 * The GraalVM language "mom". The engine does all the work, in plain Java: on a stock JDK that is
 * faster than a Truffle tree.
 */
@TruffleLanguage.Registration(
    id = MomLanguage.ID,
    name = "Mom",
    defaultMimeType = MomLanguage.MIME_TYPE,
    characterMimeTypes = MomLanguage.MIME_TYPE,
    contextPolicy = TruffleLanguage.ContextPolicy.SHARED,
    fileTypeDetectors = MomFileType.class)
@ProvidedTags(StandardTags.StatementTag.class)
public final class MomLanguage extends TruffleLanguage<MomContext> {
  static final String ID = "mom";
  static final String MIME_TYPE = "application/x-mom";

  @Option(
      name = "TimeLimit",
      help = "The most seconds that one evaluation or call may take (default: 60).",
      usageSyntax = "<seconds>|Infinity",
      category = OptionCategory.USER,
      stability = OptionStability.STABLE)
  static final OptionKey<Double> TIME_LIMIT = new OptionKey<>(0.0);

  @Option(
      name = "MemoryLimit",
      help = "The most bytes of live data that one evaluation or call may hold (default: 1 GiB).",
      usageSyntax = "<bytes>|Infinity",
      category = OptionCategory.USER,
      stability = OptionStability.STABLE)
  static final OptionKey<Double> MEMORY_LIMIT = new OptionKey<>(0.0);

  @Option(
      name = "RecursionLimit",
      help = "How deep calls may nest.",
      usageSyntax = "<calls>",
      category = OptionCategory.USER,
      stability = OptionStability.STABLE)
  static final OptionKey<Integer> RECURSION_LIMIT = new OptionKey<>(0);

  @Option(
      name = "Threads",
      help = "How many threads to use, if the context allows any (default: one a processor).",
      usageSyntax = "<count>",
      category = OptionCategory.USER,
      stability = OptionStability.STABLE)
  static final OptionKey<Integer> THREADS = new OptionKey<>(0);

  @Option(
      name = "Json",
      help = "Whether `print` writes JSON (default: false).",
      category = OptionCategory.USER,
      stability = OptionStability.STABLE)
  static final OptionKey<Boolean> JSON = new OptionKey<>(false);

  private static final ContextReference<MomContext> CONTEXT =
      ContextReference.create(MomLanguage.class);

  @Override
  protected OptionDescriptors getOptionDescriptors() {
    return new MomLanguageOptionDescriptors();
  }

  @Override
  protected MomContext createContext(Env env) {
    return new MomContext(env, StatementCounter.root(this));
  }

  @Override
  protected void disposeContext(MomContext context) {
    context.mom.close();
  }

  @Override
  protected Object getScope(MomContext context) {
    return context.scope;
  }

  @Override
  protected boolean isThreadAccessAllowed(Thread thread, boolean singleThreaded) {
    return true;
  }

  /**
   * Checks only the syntax. What a name means depends on the bindings, so compiling waits for the
   * call.
   */
  @Override
  protected CallTarget parse(ParsingRequest request) {
    Source source = request.getSource();
    CONTEXT.get(null).scope.checkSyntax(source);
    return new RootNode(this) {
      @Override
      public Object execute(VirtualFrame frame) {
        return CONTEXT.get(this).scope.eval(source);
      }

      @Override
      public String getName() {
        return source.getName();
      }
    }.getCallTarget();
  }
}
