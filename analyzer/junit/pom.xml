<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.inquest</groupId>
    <artifactId>inquest-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>inquest-junit</artifactId>
  <name>inquest-junit</name>
  <description>JUnit 5 extension: tests in a child JVM, expected crashes and leak checks.</description>

  <dependencies>
    <dependency>
      <groupId>dev.inquest</groupId>
      <artifactId>inquest-junit-marks</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.inquest</groupId>
      <artifactId>inquest-analyzer</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.inquest</groupId>
      <artifactId>inquest-agent</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-launcher</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
