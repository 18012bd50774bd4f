<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.inquest</groupId>
    <artifactId>inquest-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>inquest-analyzer</artifactId>
  <name>inquest-analyzer</name>
  <description>Explains and sorts JVM crashes.</description>

  <dependencies>
    <dependency>
      <groupId>dev.inquest</groupId>
      <artifactId>inquest-recording</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.inquest</groupId>
      <artifactId>inquest-profiles</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.inquest</groupId>
      <artifactId>inquest-binary</artifactId>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-compress</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm</artifactId>
    </dependency>
  </dependencies>
</project>
