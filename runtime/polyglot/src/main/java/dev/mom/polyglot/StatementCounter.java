package dev.mom.polyglot;

import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.GenerateWrapper;
import com.oracle.truffle.api.instrumentation.InstrumentableNode;
import com.oracle.truffle.api.instrumentation.ProbeNode;
import com.oracle.truffle.api.instrumentation.StandardTags;
import com.oracle.truffle.api.instrumentation.Tag;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.nodes.RootNode;
import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.api.source.SourceSection;

/**
 * An empty statement for a context's {@code statementLimit} to count. GraalVM counts Truffle nodes
 * that are tagged as statements. Mom's interpreter has none, so it runs this one whenever it checks
 * its own limits.
 */
@GenerateWrapper
class StatementCounter extends Node implements InstrumentableNode {
  private static final SourceSection SECTION =
      Source.newBuilder(MomLanguage.ID, " ", "<mom>").build().createSection(1);

  /** A root whose every call counts as one statement. */
  static RootNode root(MomLanguage language) {
    return new RootNode(language) {
      @Child private StatementCounter statement = new StatementCounter();

      @Override
      public Object execute(VirtualFrame frame) {
        statement.execute(frame);
        return true;
      }

      @Override
      public SourceSection getSourceSection() {
        return SECTION;
      }
    };
  }

  void execute(VirtualFrame frame) {}

  @Override
  public boolean isInstrumentable() {
    return true;
  }

  @Override
  public boolean hasTag(Class<? extends Tag> tag) {
    return tag == StandardTags.StatementTag.class;
  }

  @Override
  public SourceSection getSourceSection() {
    return SECTION;
  }

  @Override
  public WrapperNode createWrapper(ProbeNode probe) {
    return new StatementCounterWrapper(this, probe);
  }
}
