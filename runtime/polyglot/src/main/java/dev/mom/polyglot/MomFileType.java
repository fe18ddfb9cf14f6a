package dev.mom.polyglot;

import com.oracle.truffle.api.TruffleFile;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Lets {@code Source.findLanguage} know a script by its extension. */
public final class MomFileType implements TruffleFile.FileTypeDetector {
  @Override
  public @Nullable String findMimeType(TruffleFile file) {
    String name = file.getName();
    return name != null && name.endsWith(".mom") ? MomLanguage.MIME_TYPE : null;
  }

  @Override
  public Charset findEncoding(TruffleFile file) {
    return StandardCharsets.UTF_8;
  }
}
