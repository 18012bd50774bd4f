package dev.inquest.benchmarks.internal.work;

import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;

/** Inserts rows of three columns into a database file, 10,000 to a transaction. */
public final class SqliteInsert implements Workload {
  private static final int TRANSACTION = 10_000;

  private final Connection connection;
  private final PreparedStatement insert;

  public SqliteInsert() throws IOException, SQLException {
    connection =
        DriverManager.getConnection("jdbc:sqlite:" + Files.createTempFile("orders", ".db"));
    try (Statement statement = connection.createStatement()) {
      statement.execute("pragma synchronous = off");
      statement.execute("create table orders (id integer primary key, item text, price real)");
    }
    connection.setAutoCommit(false);
    insert = connection.prepareStatement("insert into orders values (?, ?, ?)");
  }

  @Override
  public long run(int operation) throws SQLException {
    if (operation % TRANSACTION == 0) {
      connection.commit();
    }
    insert.setInt(1, operation);
    insert.setString(2, "item " + operation);
    insert.setDouble(3, operation / 100.0);
    return insert.executeUpdate();
  }
}
