<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.inquest</groupId>
    <artifactId>inquest-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>inquest-bootstrap</artifactId>
  <name>inquest-bootstrap</name>
  <description>What instrumented code calls. The agent defines these classes in the boot loader.</description>
</project>
