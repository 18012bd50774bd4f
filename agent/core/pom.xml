<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.inquest</groupId>
    <artifactId>inquest-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>inquest-agent</artifactId>
  <name>inquest-agent</name>
  <description>The Java agent that records native calls.</description>

  <dependencies>
    <dependency>
      <groupId>dev.inquest</groupId>
      <artifactId>inquest-bootstrap</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.inquest</groupId>
      <artifactId>inquest-lastwords</artifactId>
    </dependency>
    <dependency>
      <groupId>net.bytebuddy</groupId>
      <artifactId>byte-buddy</artifactId>
    </dependency>
  </dependencies>
</project>
