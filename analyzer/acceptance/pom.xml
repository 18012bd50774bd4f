<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.inquest</groupId>
    <artifactId>inquest-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>inquest-acceptance</artifactId>
  <name>inquest-acceptance</name>
  <description>End-to-end tests, which crash real JVMs.</description>

  <dependencies>
    <dependency>
      <groupId>dev.inquest</groupId>
      <artifactId>inquest-cli</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
