<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>release</id>
  <formats>
    <format>tar.gz</format>
  </formats>

  <files>
    <file>
      <source>../loadcast</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>../job/target/loadcast-job.jar</source>
      <fileMode>0644</fileMode>
    </file>
    <file>
      <source>${project.build.directory}/THIRD-PARTY.txt</source>
      <fileMode>0644</fileMode>
    </file>
  </files>

  <fileSets>
    <fileSet>
      <directory>${project.basedir}/..</directory>
      <outputDirectory>.</outputDirectory>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
      <includes>
        <include>bin/launch.sh</include>
        <include>docs/**</include>
        <include>examples/**</include>
        <include>flink-conf/**</include>
        <include>CHANGELOG.md</include>
        <include>LICENSE</include>
        <include>README.md</include>
      </includes>
    </fileSet>
  </fileSets>

  <!-- lib/deep has what only the deep models bring, so that it can be copied into Flink's lib/. -->
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib/deep</outputDirectory>
      <fileMode>0644</fileMode>
      <useProjectArtifact>false</useProjectArtifact>
      <useTransitiveFiltering>true</useTransitiveFiltering>
      <includes>
        <include>org.deeplearning4j:*</include>
        <include>org.nd4j:*</include>
        <include>org.bytedeco:*</include>
      </includes>
    </dependencySet>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <fileMode>0644</fileMode>
      <useProjectArtifact>false</useProjectArtifact>
      <useTransitiveFiltering>true</useTransitiveFiltering>
      <excludes>
        <exclude>org.deeplearning4j:*</exclude>
        <exclude>org.nd4j:*</exclude>
        <exclude>org.bytedeco:*</exclude>
      </excludes>
    </dependencySet>
  </dependencySets>
</assembly>
