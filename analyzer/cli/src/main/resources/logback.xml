<configuration>
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>inquest: %level %logger{0}: %msg%n</pattern>
    </encoder>
  </appender>
  <root level="${INQUEST_LOG:-off}">
    <appender-ref ref="stderr"/>
  </root>
</configuration>
