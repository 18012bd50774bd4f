@echo off
rem Starts Inquest from an unpacked archive. It needs Java 17 or later and nothing else.
setlocal
set "INQUEST_LIB=%~dp0..\lib"
set "INQUEST_JAVA=java"
if defined JAVA_HOME set "INQUEST_JAVA=%JAVA_HOME%\bin\java"
"%INQUEST_JAVA%" -XX:+UseSerialGC %INQUEST_OPTS% "-Dinquest.agent=%INQUEST_LIB%\inquest-agent.jar" ^
  "-Dinquest.demo=%INQUEST_LIB%\demo" -jar "%INQUEST_LIB%\analyzer\inquest-cli.jar" %*
exit /b %ERRORLEVEL%
