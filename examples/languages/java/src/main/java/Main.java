import io.github.cdk8sndb.*;
import java.util.List;
import java.util.Map;
import org.cdk8s.App;
import org.cdk8s.Chart;
import org.cdk8s.Cron;
import org.cdk8s.JsonPatch;
import org.cdk8s.Size;
import org.cdk8s.plus27.ContainerProps;
import org.cdk8s.plus27.Deployment;
import org.cdk8s.plus27.Secret;
import org.cdk8s.plus27.k8s.Toleration;

public class Main {
    public static void main(String[] args) {
        var app = new App();
        var chart = Chart.Builder.create(app, "shop").namespace("shop").build();

        var maintenance = Toleration.builder().key("maintenance").operator("Exists").effect("NoExecute").tolerationSeconds(600).build();
        var store = NdbBackupStore.s3(NdbS3StoreProps.builder()
            .bucket("shop-backups")
            .credentialsSecret(Secret.fromSecretName(chart, "s3", "s3"))
            .build());
        var db = NdbCluster.Builder.create(chart, "db")
            .name("orders")
            .imageRegistry("registry.example.com")
            .dataNode(NdbDataNodeProps.builder()
                .nodeCount(4)
                .config(Map.of("DataMemory", "4G", "MaxNoOfTables", 1024, "ODirect", true))
                .storage(NdbStorageProps.builder().size(Size.gibibytes(50)).build())
                .pod(NdbPodProps.builder().tolerations(List.of(maintenance)).build())
                .build())
            .mysqlNode(NdbMysqlNodeProps.builder()
                .nodeCount(2)
                .maxNodeCount(6)
                .autoscaling(NdbAutoscalingProps.builder().targetCpuPercent(60).build())
                .config(Map.of("max_connections", 500, "long_query_time", 0.5))
                .pod(NdbPodProps.builder().nodeSelector(Map.of("pool", "sql", "arch", "amd64")).build())
                .build())
            .tls(NdbTlsProps.builder().issuer(NdbIssuerReference.builder().name("internal-ca").build()).build())
            .backup(NdbBackupProps.builder().store(store).schedule(Cron.hourly()).keep(48).build())
            .metrics(NdbMetricsProps.builder().podMonitor(true).alerts(true).dashboard(true).build())
            .labels(Map.of("team", "checkout", "tier", "database", "app", "shop"))
            .build();

        var container = ContainerProps.builder().image("example.com/shop:1").build();
        var web = Deployment.Builder.create(chart, "web").containers(List.of(container)).build();
        var user = db.addUser("web");
        db.addDatabase("shop").grantReadWrite(user);
        user.connect(web, NdbConnectOptions.builder().prefix("DB_").build());

        for (var statefulSet : db.getDataNodes().getStatefulSets()) {
            statefulSet.addJsonPatch(JsonPatch.add("/spec/template/spec/runtimeClassName", "kata"));
        }

        app.synth();
    }
}
