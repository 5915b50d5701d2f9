# From the checkout's root: docker build -f docker/Dockerfile -t loadcast .

# Built here, the release has the native libraries of the image's platform.
FROM maven:3.9-eclipse-temurin-17 AS release
COPY . /source
WORKDIR /source
RUN --mount=type=cache,target=/root/.m2 \
    mvn --batch-mode --quiet -Dquick -Dmaven.test.skip -pl dist --also-make package \
 && mkdir /release \
 && tar -xzf dist/target/loadcast-*.tar.gz -C /release --strip-components=1

FROM flink:2.2.1-java17
USER root
COPY --from=release /release /opt/loadcast
RUN mkdir /opt/flink/usrlib /opt/flink/plugins/s3 \
 && cp /opt/loadcast/loadcast-job.jar /opt/flink/usrlib/ \
 && ln -s /opt/loadcast/lib/deep/*.jar /opt/flink/lib/ \
 && ln -s /opt/flink/opt/flink-s3-fs-presto-*.jar /opt/flink/plugins/s3/ \
 && ln -s /opt/loadcast/bin/loadcast /usr/local/bin/ \
 && install -o flink -g flink -m 644 /opt/loadcast/flink-conf/*.* /opt/flink/conf/ \
 && sed -i -e '/^[a-z.]*bind-/s/localhost/0.0.0.0/' -e '/^taskmanager.host:/d' /opt/flink/conf/config.yaml \
 && install -d -o flink -g flink /var/lib/loadcast
# The user flink, by number, so that Kubernetes can tell that it is not root.
USER 9999:9999
