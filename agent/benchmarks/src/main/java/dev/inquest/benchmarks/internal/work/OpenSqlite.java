package dev.inquest.benchmarks.internal.work;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;

/** A whole program that opens a SQLite database and ends. */
public final class OpenSqlite {
  private OpenSqlite() {}

  public static void main(String[] arguments) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite::memory:")) {
      System.out.println(connection.isValid(0));
    }
  }
}
