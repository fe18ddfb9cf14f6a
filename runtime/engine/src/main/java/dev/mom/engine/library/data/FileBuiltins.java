package dev.mom.engine.library.data;

import dev.mom.data.Dataset;
import dev.mom.data.file.CsvOptions;
import dev.mom.data.file.CsvParser;
import dev.mom.data.file.DataFile;
import dev.mom.data.file.Libsvm;
import dev.mom.data.file.MatrixMarket;
import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.Table;
import dev.mom.work.Refusal;
import java.util.List;

/** The readers of data files. */
public final class FileBuiltins {
  private static final String PATH =
      "The file. One whose name ends in .gz, .bz2 or .xz is decompressed.";

  private static final Builtin READ_MATRIX =
      Builtin.named("read_matrix")
          .doc("The real matrix in a Matrix Market file. One in coordinate format stays sparse.")
          .file("path", PATH)
          .body(call -> MatrixMarket.read(file(call), call.budget()));

  private static final Builtin READ_LIBSVM =
      Builtin.named("read_libsvm")
          .doc("The sparse dataset in a LIBSVM or SVMlight file.")
          .file("path", PATH)
          .optional(
              "zero_based",
              Kind.BOOLEAN,
              "Whether indices count from 0. Left out, they do if any index is 0.")
          .optional("dim", Kind.COUNT, "The number of features, if the last ones never occur.")
          .optional(
              "like",
              Kind.ANY,
              "A training set from `read_libsvm`, whose `zero_based`, `dim` and preparation to use.")
          .returns(() -> DatasetFields.TYPE)
          .body(call -> DatasetFields.value(readLibsvm(call)));

  private static final Builtin READ_CSV =
      Builtin.named("read_csv")
          .doc("The table in a CSV file. What is left out is found from the file's first rows.")
          .file("path", PATH)
          .optional(
              "separator",
              Kind.STRING,
              "The text between cells. A space stands for any run of spaces and tabs.")
          .optional("decimal", Kind.STRING, "The decimal mark: \".\" or \",\".")
          .optional(
              "header",
              Kind.BOOLEAN,
              "Whether the first row holds names. If not, they are x0, x1 and so on.")
          .optional("skip", Kind.COUNT, "How many lines come before the table.")
          .optional(
              "encoding", Kind.STRING, "UTF-8", "The text's encoding, such as \"windows-1252\".")
          .optional("totals", Kind.BOOLEAN, "Whether the last row holds totals, and is left out.")
          .body(FileBuiltins::readCsv);

  public static final List<Builtin> ALL = List.of(READ_MATRIX, READ_LIBSVM, READ_CSV);

  private FileBuiltins() {}

  private static DataFile file(Call call) {
    return DataFile.at(call.fileToRead("path"), call.string("path"), call.budget());
  }

  private static Dataset readLibsvm(Call call) {
    Boolean zeroBased = call.has("zero_based") ? call.flag("zero_based") : null;
    Integer dim = call.has("dim") ? call.count("dim") : null;
    if (call.has("like")) {
      if (zeroBased != null || dim != null) {
        throw Refusal.ofArgument("like", "`like` already sets `zero_based` and `dim`");
      }
      Dataset like = DatasetFields.argument(call, "like");
      zeroBased = like.zeroBased();
      if (zeroBased == null) {
        throw Refusal.ofArgument("like", "`like` must be a dataset that comes from `read_libsvm`");
      }
      return Libsvm.read(file(call), zeroBased, like.raw().names().size(), call.budget())
          .like(like, call.budget());
    }
    return Libsvm.read(file(call), zeroBased, dim, call.budget());
  }

  private static Table readCsv(Call call) {
    CsvOptions options =
        new CsvOptions(
            call.string("encoding"),
            call.has("separator") ? call.string("separator") : null,
            call.has("decimal") ? call.string("decimal") : null,
            call.has("header") ? call.flag("header") : null,
            call.has("skip") ? call.count("skip") : null,
            call.has("totals") ? call.flag("totals") : null);
    return new Table(new CsvSource(CsvParser.read(file(call), options, call.budget())));
  }
}
